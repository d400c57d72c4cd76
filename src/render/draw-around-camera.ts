import { MATRIX } from "../core/math.ts";
import type { Actor } from "../world/actor/actor.ts";
import type { Scene } from "../world/scene.ts";
import type { Renderer } from "./renderer.ts";

/** Not 0, which would leave the normals without a direction. */
const SHRUNK = 1e-4;

let kept = new Float32Array(0);

/** Draws an actor with the bones from `head` up to `end` shrunk into the head's joint. */
function drawHeadless(
  renderer: Renderer,
  actor: Actor,
  scene: Scene,
  head: number,
  end: number,
): void {
  const { matrices, palette, rig } = actor.skeleton!;
  const { count, nodes } = rig.skinPalette;
  if (kept.length !== palette.length) kept = new Float32Array(palette.length);
  kept.set(palette);
  for (let bone = 0; bone < count; bone++) {
    if (nodes[bone] < head || nodes[bone] >= end) continue;
    const at = bone * MATRIX;
    for (let cell = 0; cell < 12; cell++) palette[at + cell] *= SHRUNK;
    for (let cell = 12; cell < 15; cell++) palette[at + cell] = matrices[head * MATRIX + cell];
  }
  try {
    renderer.draw(actor, scene);
  } finally {
    palette.set(kept);
  }
}

/**
 * Draws the actor that the camera is inside, or something attached to it, without what would block
 * the view. All of it still casts a shadow.
 */
export function drawAroundCamera(renderer: Renderer, actor: Actor, scene: Scene): void {
  const { inside, hides, head } = scene.camera.viewpoint!;
  const end = head < 0 ? head : (inside!.resource?.model.nodes.subtreeEnds[head] ?? head);
  if (actor === inside || hides === "all") {
    renderer.drawShadow?.(actor, scene);
    if (head < end) drawHeadless(renderer, actor, scene, head, end);
    return;
  }
  let held = actor;
  while (held.parent !== inside) held = held.parent!;
  if (held.parentNode >= head && held.parentNode < end) renderer.drawShadow?.(actor, scene);
  else renderer.draw(actor, scene);
}
