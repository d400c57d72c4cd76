import { mat4 } from "gl-matrix";
import { MatrixOverrides } from "../animation/modifiers/matrix-overrides.ts";
import type { Vector3 } from "../core/math.ts";
import { SHAPE_NODE, type ShapeKind, shapeModel } from "../model/shapes.ts";
import type { Actor } from "./actor/actor.ts";
import { ModelResource } from "./model-resource.ts";
import type { Scene } from "./scene.ts";

/** One model for each shape, so that all boxes are drawn together whatever their size and colour. */
export class ShapeModels {
  private readonly models = new Map<ShapeKind, ModelResource>();

  constructor(private readonly scene: Scene) {}

  /** Replaces an actor of the same name. */
  createActor(name: string, shape: ShapeKind, size: Vector3): Actor {
    if (!this.models.has(shape))
      this.models.set(shape, new ModelResource(shape, shapeModel(shape)));
    const actor = this.scene.createActor(name, this.models.get(shape)!);
    // On the node, so that the actor's own size stays 100% and what is attached is not stretched.
    actor
      .skeleton!.modifier(MatrixOverrides)
      .set(SHAPE_NODE, mat4.fromScaling(mat4.create(), size));
    return actor;
  }

  reset(): void {
    for (const resource of this.models.values()) resource.reset();
  }
}
