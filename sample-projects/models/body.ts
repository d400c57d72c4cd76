import { ease } from "./curves.ts";
import type { Paint } from "./paint.ts";
import {
  bind,
  bothSides,
  chain,
  favourFront,
  loft,
  type MeshData,
  place,
  type Ring,
  warp,
} from "./shapes.ts";
import { alongArm, type Proportions } from "./skeleton.ts";

/** Skins a trunk. What hangs below the hips goes partly with the thighs. */
export function trunk({ back, hip }: Proportions, shape: MeshData): MeshData {
  const reach = (back.Chest - back.Hips) / 3;
  const spine = chain("Chest", ["Spine", back.Chest, reach], ["Hips", back.Spine, reach]);
  return bind(favourFront(shape, 5), (position) => {
    const thighs = 0.9 * ease(back.Hips, hip[1] * 0.85, position[1]);
    if (thighs === 0) return spine(position);
    const left = ease(-0.7 * hip[0], 0.7 * hip[0], position[0]);
    return { Hips: 1 - thighs, LeftUpperLeg: thighs * left, RightUpperLeg: thighs * (1 - left) };
  });
}

/** Both arms, from a left one that hangs from the origin. */
export function arms(proportions: Proportions, shape: MeshData): MeshData[] {
  const { upperArm, forearm } = proportions;
  const weights = chain(
    "LeftShoulder",
    ["LeftUpperArm", 0.04, 0.05],
    ["LeftLowerArm", -upperArm, 0.06],
    ["LeftHand", -upperArm - forearm, 0.025],
  );
  return bothSides(warp(bind(shape, weights), (point) => alongArm(proportions, point)));
}

/** Puts a shape, made around the origin, at the left wrist of a hanging arm. */
export function atWrist(proportions: Proportions, shape: MeshData): MeshData {
  const hanging = place(shape, [0, -proportions.upperArm - proportions.forearm, 0]);
  return bind(
    warp(hanging, (point) => alongArm(proportions, point)),
    "LeftHand",
  );
}

/** Both legs, from one that stands on the origin. */
export function legs({ hip, knee, ankle }: Proportions, shape: MeshData): MeshData[] {
  const weights = chain(
    "Hips",
    ["LeftUpperLeg", hip[1] + 0.02, 0.05],
    ["LeftLowerLeg", knee, 0.07],
    ["LeftFoot", ankle, 0.04],
  );
  return bothSides(bind(place(shape, [hip[0], 0, 0]), weights));
}

/** Both feet, with soles that reach from the figure's heel to its toe. */
export function feet(
  proportions: Proportions,
  paint: Paint,
  sides: number,
  halfWidth: number,
): MeshData[] {
  const { hip, ankle, toe, heel } = proportions;
  const [length, middle] = [(toe + heel) / 2, (toe - heel) / 2];
  const rings: Ring[] = [
    [ankle * 1.35, 0, 0, middle * 0.4],
    [ankle * 1.15, halfWidth * 0.7, length * 0.72, middle * 0.8],
    [ankle * 0.7, halfWidth, length, middle],
    [0, halfWidth, length, middle],
    [0, 0, 0, middle],
  ];
  return bothSides(bind(place(loft(paint, sides, rings), [hip[0], 0, 0]), "LeftFoot"));
}
