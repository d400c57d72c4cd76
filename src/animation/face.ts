import { quat, vec3 } from "gl-matrix";
import { EXPRESSION_GROUPS, type GazeRange, type HumanBones } from "../model/avatar.ts";
import type { Model } from "../model/model.ts";
import { NODE_STRIDE, ROTATION } from "../model/pose.ts";
import { restOf } from "./model-space.ts";

const GROUPS = ["mouth", "blink", "lookAt"] as const;
const PAIRED_BONES = ["UpperLeg", "UpperArm", "Eye"] as const;

/** Degrees from straight ahead. Yaw is towards the character's left, and pitch is down. */
export interface Gaze {
  yaw: number;
  pitch: number;
}

interface Eye {
  readonly node: number;
  readonly isLeft: boolean;
  /** A turn made in a character's own axes, between these two, is the eye's local rotation. */
  readonly before: quat;
  readonly after: quat;
}

const turn = quat.create();

const mapped = (degrees: number, { input, output }: GazeRange): number =>
  Math.min(Math.max(degrees / input, 0), 1) * output;

/** The turn about Y from +Z to a character's front, which a VRM 0 or a patch may have moved. */
function frontOf(model: Model, bones: HumanBones): quat {
  const rest = restOf(model);
  for (const bone of PAIRED_BONES) {
    const [left, right] = [bones[`left${bone}`], bones[`right${bone}`]];
    if (left === undefined || right === undefined) continue;
    const [x, , z] = vec3.subtract([0, 0, 0], rest.position(left), rest.position(right));
    return quat.setAxisAngle(quat.create(), [0, 1, 0], Math.atan2(-z, x) || 0);
  }
  return quat.create();
}

/** Turns the weights of an avatar's expressions, and its gaze, into part of a pose. */
export class Face {
  /** The eye bones that a gaze turns. None if it sets expressions instead. */
  readonly eyes: readonly Eye[];
  private readonly positions: ReadonlyMap<string, number>;
  /** For each expression, its position in `GROUPS` or -1. */
  private readonly groups: readonly number[];
  /** For each expression, where in a pose each of its morphs is. */
  private readonly offsets: readonly (readonly number[])[];
  /** How much of each group the overrides leave. */
  private readonly shares = new Float64Array(GROUPS.length);

  constructor(
    model: Model,
    private readonly avatar: NonNullable<Model["avatar"]>,
  ) {
    const { expressions, bones, lookAt } = avatar;
    const firstWeights = new Map(model.meshInstances.map((each) => [each.node, each.firstWeight]));
    this.positions = new Map(expressions.map(({ name }, position) => [name, position]));
    this.groups = expressions.map(({ name }) =>
      GROUPS.findIndex((group) => EXPRESSION_GROUPS[group].some((each) => each === name)),
    );
    this.offsets = expressions.map(({ morphs }) =>
      morphs.map(({ node, target }) => firstWeights.get(node)! + target),
    );
    const rest = restOf(model);
    const front = frontOf(model, bones);
    this.eyes = [bones.leftEye, bones.rightEye].flatMap((node, side) => {
      if (node === undefined || lookAt?.kind !== "bone") return [];
      const before = quat.conjugate(quat.create(), rest.rotation(model.nodes.parents[node]));
      const after = quat.conjugate(quat.create(), front);
      quat.multiply(before, before, front);
      quat.multiply(after, after, rest.rotation(node));
      return { node, isLeft: side === 0, before, after };
    });
  }

  /** A position in the avatar's expressions, or -1. */
  find(name: string): number {
    return this.positions.get(name) ?? -1;
  }

  /** Turns the eyes in `pose`, or sets the four look expressions in `weights`, as the avatar asks. */
  applyGaze({ yaw, pitch }: Gaze, weights: Float32Array, pose: Float32Array): void {
    const { lookAt } = this.avatar;
    if (!lookAt) return;
    const { inner, outer, down, up } = lookAt;
    if (lookAt.kind === "expression") {
      // A typed array drops what is written at -1, for an expression that the avatar lacks.
      weights[this.find("lookLeft")] = mapped(yaw, outer);
      weights[this.find("lookRight")] = mapped(-yaw, outer);
      weights[this.find("lookDown")] = mapped(pitch, down);
      weights[this.find("lookUp")] = mapped(-pitch, up);
    }
    for (const { node, isLeft, before, after } of this.eyes) {
      const aboutY = mapped(yaw, isLeft ? outer : inner) - mapped(-yaw, isLeft ? inner : outer);
      quat.fromEuler(turn, mapped(pitch, down) - mapped(-pitch, up), aboutY, 0, "yxz");
      quat.multiply(turn, before, turn);
      pose.set(quat.multiply(turn, turn, after), node * NODE_STRIDE + ROTATION);
    }
  }

  /** Changes the weights that were asked for, one for each expression, into those that show. */
  resolve(weights: Float32Array): void {
    const { shares, groups } = this;
    const { expressions } = this.avatar;
    shares.fill(1);
    for (let at = 0; at < expressions.length; at++) {
      const { isBinary, overrides } = expressions[at];
      weights[at] = isBinary ? Number(weights[at] > 0.5) : Math.min(Math.max(weights[at], 0), 1);
      for (let group = 0; group < GROUPS.length; group++) {
        const override = overrides[GROUPS[group]];
        if (override === "none" || group === groups[at]) continue;
        shares[group] -= override === "block" ? Math.ceil(weights[at]) : weights[at];
      }
    }
    for (let at = 0; at < expressions.length; at++) {
      if (groups[at] < 0) continue;
      const share = Math.max(shares[groups[at]], 0);
      weights[at] *= expressions[at].isBinary ? Math.floor(share) : share;
    }
  }

  /** Sets every morph weight that an expression binds, from weights that `resolve` gave. */
  applyMorphs(weights: Float32Array, pose: Float32Array): void {
    const { offsets } = this;
    for (const own of offsets) for (const offset of own) pose[offset] = 0;
    for (let at = 0; at < offsets.length; at++) {
      const { morphs } = this.avatar.expressions[at];
      for (let bind = 0; bind < morphs.length; bind++)
        pose[offsets[at][bind]] += weights[at] * morphs[bind].weight;
    }
  }
}
