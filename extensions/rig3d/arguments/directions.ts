import type { ReadonlyVec3 } from "gl-matrix";
import { choice, menuOf, number } from "../../shared/block.ts";

export const XYZ = { X: number(), Y: number(), Z: number() };

/** An actor faces +Z, so its own left is +X. */
export const DIRECTIONS = {
  forward: [0, 0, 1],
  backward: [0, 0, -1],
  left: [1, 0, 0],
  right: [-1, 0, 0],
  up: [0, 1, 0],
  down: [0, -1, 0],
} satisfies Record<string, ReadonlyVec3>;

export const directionMenu = menuOf("ownDirection", {
  forward: { en: "forward", zh: "前" },
  backward: { en: "backward", zh: "后" },
  left: { en: "left", zh: "左" },
  right: { en: "right", zh: "右" },
  up: { en: "up", zh: "上" },
  down: { en: "down", zh: "下" },
});

export const DIRECTION = choice(directionMenu);
