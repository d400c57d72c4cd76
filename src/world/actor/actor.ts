import { SkeletonInstance } from "../../animation/skeleton-instance.ts";
import { matchVisibility } from "../components/mesh-visibility.ts";
import type { Light } from "../environment/environment.ts";
import type { MaterialSet } from "../materials/material-set.ts";
import type { ModelResource } from "../model-resource.ts";
import { TransformNode } from "./transform-node.ts";

const NO_MESHES = new Uint8Array(0);

/** A circle seen from above, which grows with its actor. Other solid actors stay out of it. */
export interface CircleCollider {
  readonly radius: number;
  readonly fixed: boolean;
}

/** One copy of a model, with its own place and animation. Without a model, it is a pivot. */
export class Actor extends TransformNode {
  resource: ModelResource | null = null;
  skeleton: SkeletonInstance | null = null;
  /** A hidden actor hides what is attached to it too. */
  shown = true;
  /** 1 for each of the model's mesh instances that is drawn. Replace it through the model's `visibilityMask`. */
  shownMeshes: Uint8Array = NO_MESHES;
  /** Multiplies the colour: linear red, green and blue, then opacity. */
  readonly tint = Float32Array.of(1, 1, 1, 1);
  ownMaterialSet: MaterialSet | null = null;
  /** Set it through the scene's `setLight`. */
  light: Light | null = null;
  collider: CircleCollider | null = null;
  deleted = false;
  /** False lets rays pass through this actor and what is attached to it. */
  stopsRays = true;
  /** Whether it is attached in the units of its parent's model, rather than those of the node. */
  inModelUnits = false;
  /** The angles that were last set, in degrees: see `anglesOf`. */
  readonly angles: [number, number, number] = [0, 0, 0];

  constructor(
    readonly name: string,
    resource: ModelResource | null,
  ) {
    super();
    if (resource) this.bind(resource);
  }

  /** Only an actor with a model has one. */
  get materialSet(): MaterialSet {
    return this.ownMaterialSet ?? this.resource!.materialSet;
  }

  protected get nodeMatrices(): Float32Array {
    return this.skeleton!.matrices;
  }

  /** Gives the actor a model, keeping its animation, attachments and hidden meshes by name. */
  bind(resource: ModelResource): void {
    const { resource: earlier, skeleton: before } = this;
    this.resource = resource;
    this.skeleton = new SkeletonInstance(resource.rig, () => this.nodesMoved(), this);
    this.shownMeshes = earlier
      ? matchVisibility(earlier, this.shownMeshes, resource)
      : resource.defaultShownMeshes;
    this.ownMaterialSet = null;
    if (!before) return;
    this.skeleton.copyFrom(before);
    for (let child = this.firstChild; child; child = child.nextSibling) {
      if (child.parentNode < 0) continue;
      const name = before.rig.model.nodes.names[child.parentNode];
      child.parentNode = resource.model.nodes.names.indexOf(name);
      if (child.inModelUnits) child.unit = resource.unitAt(child.parentNode);
      child.moved();
    }
  }

  /** A twin with a pose and clock of its own. It has no parent or children, and is in no scene. */
  copy(name: string): Actor {
    const twin = new Actor(name, this.resource);
    if (this.skeleton) twin.skeleton!.copyFrom(this.skeleton);
    twin.position.set(this.position);
    twin.rotation.set(this.rotation);
    twin.scale.set(this.scale);
    twin.tint.set(this.tint);
    twin.angles.splice(0, 3, ...this.angles);
    twin.shown = this.shown;
    twin.shownMeshes = this.shownMeshes;
    twin.ownMaterialSet = this.ownMaterialSet;
    twin.light = this.light;
    twin.collider = this.collider;
    twin.stopsRays = this.stopsRays;
    twin.inModelUnits = this.inModelUnits;
    return twin;
  }
}
