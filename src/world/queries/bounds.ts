import { mat4 } from "gl-matrix";
import { type Box, emptyBox, includeMovedBox, includePoints, isEmptyBox } from "../../core/box.ts";
import type { Actor } from "../actor/actor.ts";
import { treeOf } from "../actor/copy.ts";
import { posedPositions } from "./posed-geometry.ts";

const measured = new WeakMap<object, { box: Box; timesPosed: number; shown: Uint8Array }>();
const first = emptyBox();
const second = emptyBox();
const loose = emptyBox();
const between = new Float32Array(16);

/** Whether an actor, and all that it is attached to, are shown. */
export function isVisible(actor: Actor | null): boolean {
  while (actor?.shown) actor = actor.parent;
  return !actor;
}

/**
 * The exact box around the shown mesh instances of an actor with a model, as posed, in model space.
 */
function posedBox({ skeleton, shownMeshes: shown }: Actor): Box {
  // Reading the palette brings `timesPosed` up to date.
  const { palette, rig } = skeleton!;
  const { timesPosed } = skeleton!;
  const known = measured.get(palette);
  if (known?.timesPosed === timesPosed && known.shown === shown) return known.box;
  const box = emptyBox(known?.box);
  for (const submesh of rig.skinPalette.submeshes) {
    if (shown[submesh.meshInstance]) includePoints(box, posedPositions(skeleton!, submesh));
  }
  measured.set(palette, { box, timesPosed, shown });
  return box;
}

function moved(out: Box, box: Box, matrix: Float32Array): Box {
  includeMovedBox(emptyBox(out), box, 0, matrix, 0);
  return out;
}

/** The actors with a model in a tree, less those that are hidden below its root. */
const shownModelActors = (root: Actor): Actor[] =>
  treeOf(root, (part) => !part.shown).filter((actor) => actor.resource);

/** A world box around an actor and what is attached to it, as they are posed. */
export function worldBounds(root: Actor): Box {
  const bounds = emptyBox();
  for (const actor of shownModelActors(root)) {
    const box = posedBox(actor);
    if (!isEmptyBox(box)) includeMovedBox(bounds, box, 0, actor.world, 0);
  }
  return bounds;
}

function overlap(a: Box, b: Box): boolean {
  return (
    a[0] <= b[3] && b[0] <= a[3] && a[1] <= b[4] && b[1] <= a[4] && a[2] <= b[5] && b[2] <= a[5]
  );
}

function overlapSeenFrom(a: Actor, b: Actor): boolean {
  if (!mat4.invert(between, a.world)) return true;
  mat4.multiply(between, between, b.world);
  return overlap(posedBox(a), moved(second, posedBox(b), between));
}

/** The boxes turn with their actors. Vertices are posed only if the bones' loose boxes meet. */
function modelsTouch(a: Actor, b: Actor): boolean {
  moved(first, a.skeleton!.bounds(loose), a.world);
  moved(second, b.skeleton!.bounds(loose), b.world);
  if (a === b || !overlap(first, second)) return false;
  if (isEmptyBox(posedBox(a)) || isEmptyBox(posedBox(b))) return false;
  return overlapSeenFrom(a, b) && overlapSeenFrom(b, a);
}

/** Whether two shown actors' boxes meet. An empty actor stands for what is attached to it. */
export function touches(a: Actor, b: Actor): boolean {
  if (!isVisible(a) || !isVisible(b)) return false;
  if (a.resource && b.resource) return modelsTouch(a, b);
  const [these, those] = [a, b].map((actor) =>
    actor.resource ? [actor] : shownModelActors(actor),
  );
  return these.some((one) => those.some((other) => modelsTouch(one, other)));
}
