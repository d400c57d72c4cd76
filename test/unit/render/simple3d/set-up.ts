import { readModel } from "../../../../src/formats/read-model.ts";
import type { Material } from "../../../../src/model/material.ts";
import type { Pacer } from "../../../../src/render/pacer.ts";
import { Simple3DRenderer } from "../../../../src/render/simple3d/simple3d-renderer.ts";
import type { Actor } from "../../../../src/world/actor/actor.ts";
import { posedPositions } from "../../../../src/world/queries/posed-geometry.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { traitModel } from "../../../support/trait-models.ts";
import { FakeSimple3D } from "./fake-simple3d.ts";

/** One model, seen whole from far along +Z, and a renderer on a fake Simple3D. */
export async function setUp(
  source: Parameters<typeof traitModel>[0] | Uint8Array,
  fake = new FakeSimple3D(),
  pacer?: Pacer,
) {
  const bytes = typeof source === "string" ? await traitModel(source) : source;
  const model = await readModel({ bytes });
  const scene = new Scene();
  const resource = scene.addModel("0", model);
  scene.camera.moveTo(0, 0, 200);
  scene.camera.pointAt(0, 0, 0);
  const renderer = new Simple3DRenderer(fake, pacer);
  const frame = (actors: readonly Actor[] = scene.actorList) => {
    renderer.beginFrame(scene.viewFor(1), false);
    for (const actor of actors) renderer.draw(actor, scene);
    renderer.finishStep();
    return fake.draws;
  };
  /** Makes the actors up to `count`, in a row. */
  const crowd = (count: number) => {
    for (let index = 1; index < count; index++)
      scene.createActor(`${index}`, resource).position[0] = index;
    return scene.actorList;
  };
  return { fake, model, scene, resource, renderer, frame, crowd, actor: scene.actorList[0] };
}

export function restyle(
  actor: Actor,
  change: (material: Material, position: number) => Partial<Material>,
) {
  const { materials, images } = actor.materialSet;
  actor.ownMaterialSet = {
    images,
    materials: materials.map((each, at) => ({ ...each, ...change(each, at) })),
  };
}

/** As if the model's file had these materials. Call it before the first frame. */
export function restyleFile(actor: Actor, change: Parameters<typeof restyle>[1]) {
  restyle(actor, change);
  const own = actor.resource!.model.materials as Material[];
  own.forEach((_, at) => (own[at] = actor.materialSet.materials[at]));
}

const text = (point: number[]) =>
  point.map((meshInstance) => Math.round(meshInstance * 500 + 0.123)).join();

/** Every corner that was drawn, apart from added light, in an order and a precision that allow comparing. */
export const drawnCorners = ({ draws }: FakeSimple3D) =>
  draws
    .filter(({ mesh }) => mesh.BLENDING !== "additive")
    .flatMap(({ corners }) => corners.map(({ at }) => text(at)))
    .sort();

/** The same from the scene's own skinning. */
export function posedCorners(actors: readonly Actor[]) {
  const corners = actors.flatMap(({ skeleton, world, shownMeshes }) =>
    skeleton!.rig.skinPalette.submeshes
      .filter(({ meshInstance }) => shownMeshes[meshInstance])
      .flatMap((submesh) => {
        const posed = posedPositions(skeleton!, submesh);
        return [...submesh.primitive.indices].map((vertex) => {
          const [x, y, z] = posed.subarray(vertex * 3);
          return text(
            [0, 1, 2, 3].map(
              (row) => world[row] * x + world[row + 4] * y + world[row + 8] * z + world[row + 12],
            ),
          );
        });
      }),
  );
  return corners.sort();
}
