import { quat, vec3 } from "gl-matrix";
import { clamp, DEGREE } from "./curves.ts";
import { triple, type Triple } from "./shapes.ts";
import { onSide, type Proportions, type Side, SIDES, turns } from "./skeleton.ts";

/** Bend forward, turn to the left, lean to the right. */
type Turn = readonly [pitch: number, yaw: number, roll: number];
type Arm = readonly [
  forward: number,
  out: number,
  twistOut: number,
  elbow: number,
  wristDown: number,
  sweepIn: number,
];
/** Where the sole is, from its place at rest. A tilted foot rolls on its toe or heel. */
type Foot = readonly [out: number, up: number, forward: number, toeDown: number, toeOut: number];

/** An animator's controls. Angles are degrees; lengths are for legs of `STANDARD_LEG`. */
export interface Pose {
  readonly shift: Triple;
  readonly hips: Turn;
  readonly back: Turn;
  readonly head: Turn;
  readonly LeftArm: Arm;
  readonly RightArm: Arm;
  readonly LeftFoot: Foot;
  readonly RightFoot: Foot;
  readonly scarf: readonly [lift: number, sway: number, tipLift: number, tipSway: number];
  readonly face: readonly [smile: number, blink: number];
}

const STANDARD_LEG = 0.52;
export const legScale = ({ hip, ankle }: Proportions): number => (hip[1] - ankle) / STANDARD_LEG;

const product = (...all: quat[]): quat => all.reduce((a, b) => quat.multiply(quat.create(), a, b));
const inverse = (turn: quat): quat => quat.conjugate(quat.create(), turn);
const turned = (point: Triple, turn: quat): vec3 => vec3.transformQuat(vec3.create(), point, turn);
const bodyTurn = ([pitch, yaw, roll]: Turn, share: number, stoop = 0): quat =>
  turns(["Y", yaw * share], ["X", (pitch + stoop) * share], ["Z", roll * share]);

/** A turn of the left side, as the given side makes it. */
export const sided = (side: Side, [x, y, z, w]: quat): quat =>
  side === "Left" ? [x, y, z, w] : [x, -y, -z, w];

function armTurns(proportions: Proportions, arm: Arm): Record<string, quat> {
  const [forward, out, twist, elbow, wrist, sweep] = arm;
  const hang = turns(["Z", -proportions.armSpread]);
  const hinge = (degrees: number): quat => product(inverse(hang), turns(["X", degrees]), hang);
  const shrug = turns(["Y", -0.15 * sweep], ["Z", 0.18 * Math.max(0, out - 40)]);
  const aim = turns(["Y", -sweep], ["X", -forward], ["Z", out], ["Y", twist]);
  return {
    Shoulder: shrug,
    UpperArm: product(inverse(shrug), aim, hang),
    LowerArm: hinge(-elbow),
    Hand: hinge(wrist),
  };
}

/** Bends a leg so that its foot is where the pose wants it, whatever the hips do. */
function legTurns(
  proportions: Proportions,
  side: Side,
  foot: Foot,
  at: Triple,
  hips: quat,
): Record<string, quat> {
  const { hip, knee, ankle, back } = proportions;
  const [out, up, forward] = foot.map((length) => length * legScale(proportions));
  const [, , , toeDown, toeOut] = foot;
  const heading = sided(side, turns(["Y", toeOut]));
  const sole = product(heading, turns(["X", toeDown]));
  const pivot = toeDown > 0 ? proportions.toe : -proportions.heel;

  const reach = turned([0, ankle, -pivot], sole);
  vec3.add(reach, reach, turned([0, 0, pivot], heading));
  vec3.add(reach, reach, onSide(side, [hip[0] + out, up, forward]));
  vec3.subtract(reach, reach, at);
  vec3.transformQuat(reach, reach, inverse(hips));
  vec3.subtract(reach, reach, onSide(side, [hip[0], hip[1] - back.Hips, 0]));

  const [thigh, shin, distance] = [hip[1] - knee, knee - ankle, vec3.length(reach)];
  const angleBeside = (near: number, far: number): number =>
    Math.acos(clamp((near ** 2 + distance ** 2 - far ** 2) / (2 * near * distance), -1)) / DEGREE;
  const upper = turns(
    ["X", Math.atan2(-reach[2], -reach[1]) / DEGREE],
    ["Z", Math.asin(reach[0] / distance) / DEGREE],
    ["X", -angleBeside(thigh, shin)],
  );
  const lower = turns(["X", angleBeside(thigh, shin) + angleBeside(shin, thigh)]);
  return {
    UpperLeg: upper,
    LowerLeg: lower,
    Foot: product(inverse(product(hips, upper, lower)), sole),
  };
}

export interface BonePose {
  readonly hipsAt: Triple;
  readonly rotations: Readonly<Record<string, quat>>;
}

export function solve(proportions: Proportions, pose: Pose): BonePose {
  const hipsAt = triple(
    vec3.scaleAndAdd(
      vec3.create(),
      [0, proportions.back.Hips, 0],
      pose.shift,
      legScale(proportions),
    ),
  );
  const [lift, sway, tipLift, tipSway] = pose.scarf;
  const rotations: Record<string, quat> = {
    Hips: bodyTurn(pose.hips, 1),
    Spine: bodyTurn(pose.back, 0.5, proportions.stoop),
    Chest: bodyTurn(pose.back, 0.5, proportions.stoop),
    Neck: bodyTurn(pose.head, 0.35, -proportions.stoop),
    Head: bodyTurn(pose.head, 0.65, -proportions.stoop),
    Scarf: turns(["X", lift], ["Z", sway]),
    ScarfTip: turns(["X", tipLift], ["Z", tipSway]),
  };
  for (const side of SIDES) {
    const arm = armTurns(proportions, pose[`${side}Arm`]);
    for (const bone in arm) rotations[side + bone] = sided(side, arm[bone]);
    const leg = legTurns(proportions, side, pose[`${side}Foot`], hipsAt, rotations.Hips);
    for (const bone in leg) rotations[side + bone] = leg[bone];
  }
  return { hipsAt, rotations };
}
