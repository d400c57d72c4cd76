import { MATRIX } from "../../core/math.ts";
import type { Draft } from "../../model/draft.ts";
import type { Mesh, Skin } from "../../model/model.ts";
import { type Editing, positionsAfter } from "./editing.ts";
import { failure } from "./problems.ts";

/** The first place in a skin's joints that moves a vertex of the mesh and is about to go. */
function lostPlace({ primitives }: Mesh, places: readonly number[]): number | undefined {
  for (const { joints, weights } of primitives) {
    const lost = joints?.find((place, slot) => weights![slot] > 0 && places[place] < 0);
    if (lost !== undefined) return lost;
  }
  return undefined;
}

const renumbered = (mesh: Mesh, places: readonly number[]): Mesh => ({
  ...mesh,
  primitives: mesh.primitives.map((each) => ({
    ...each,
    joints: each.joints?.map((place) => Math.max(places[place], 0)),
  })),
});

const shortened = ({ joints, inverseBinds }: Skin, places: readonly number[]): Skin => ({
  joints: joints.filter((_, place) => places[place] >= 0),
  inverseBinds: inverseBinds.filter((_, at) => places[Math.floor(at / MATRIX)] >= 0),
});

/** Takes nodes out of the skins. Throws for one that moves a vertex of a mesh that stays. */
export function withoutJoints(
  { draft, where }: Editing,
  gone: ReadonlySet<number>,
): Pick<Draft, "skins" | "meshes"> {
  const placesBySkin = draft.skins.map(({ joints }) =>
    positionsAfter(joints.length, (place) => !gone.has(joints[place])),
  );
  const meshes = [...draft.meshes];
  const skinOfMesh = new Map<number, number>();
  draft.nodes.forEach(({ mesh, skin }, node) => {
    if (gone.has(node) || mesh < 0 || skin < 0 || skinOfMesh.get(mesh) === skin) return;
    const places = placesBySkin[skin];
    const other = skinOfMesh.get(mesh) ?? skin;
    // A mesh that two skins share has one numbering, so both must lose the same places.
    const differs = placesBySkin[other].findIndex((place, at) => place !== (places[at] ?? place));
    const lost = differs >= 0 ? differs : lostPlace(draft.meshes[mesh], places);
    if (lost !== undefined) {
      const { name } = draft.nodes[draft.skins[places[lost] < 0 ? skin : other].joints[lost]];
      throw failure("patch-bone-in-use", { ...where, name });
    }
    if (!skinOfMesh.has(mesh) && places.includes(-1))
      meshes[mesh] = renumbered(draft.meshes[mesh], places);
    skinOfMesh.set(mesh, skin);
  });
  return { meshes, skins: draft.skins.map((skin, at) => shortened(skin, placesBySkin[at])) };
}
