// VRM's spring bone algorithm in plain JavaScript. It is an inner loop, so it is written out in full.
import { MATRIX } from "../../core/math.ts";
import { NODE_STRIDE, ROTATION, SCALE } from "../../model/pose.ts";
import { transformByNode } from "../jobs/local-to-model.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import { fromWorld, measureAnchors } from "./anchor-motion.ts";
import {
  AXIS,
  COLLIDER_STRIDE,
  OUTSIDE,
  PER_LENGTH,
  PLANE,
  RADIUS,
  SHAPE,
} from "./spring-colliders.ts";
import {
  ANCHOR,
  FIRST_SETTING,
  GRAVITY,
  IS_TOP,
  PER_STEP,
  POSITION,
  STATE_STRIDE,
  STIFFNESS,
  STILL_SQUARED,
  SWING,
  VELOCITY,
  END_COLLIDER,
  FIRST_COLLIDER,
  GAIN,
  GRAVITY_DIRECTION,
  HIT_RADIUS,
  INERTIA,
  LINK_STRIDE,
  MOVES_COLLIDERS,
  NODE,
  REFRESH_END,
  SETTING_STRIDE,
  type SpringLayout,
  TIP,
} from "./spring-layout.ts";

/** Turns a joint by its swing, and computes the matrices up to the next joint's. */
function turnJoint(
  working: WorkingPose,
  { links, firstState }: SpringLayout,
  state: Float32Array,
  joint: number,
): void {
  const { pose } = working;
  const node = links[joint * LINK_STRIDE + NODE];
  const at = node * NODE_STRIDE + ROTATION;
  const swing = firstState + joint * STATE_STRIDE + SWING;
  const ax = pose[at];
  const ay = pose[at + 1];
  const az = pose[at + 2];
  const aw = pose[at + 3];
  const bx = state[swing];
  const by = state[swing + 1];
  const bz = state[swing + 2];
  const bw = state[swing + 3];
  pose[at] = aw * bx + ax * bw + ay * bz - az * by;
  pose[at + 1] = aw * by + ay * bw + az * bx - ax * bz;
  pose[at + 2] = aw * bz + az * bw + ax * by - ay * bx;
  pose[at + 3] = aw * bw - ax * bx - ay * by - az * bz;
  working.localToModel(node, links[joint * LINK_STRIDE + REFRESH_END]);
}

/** Shows the last step's swings on another pose. The pose's matrices must be current. */
export function repeatSwings(
  working: WorkingPose,
  layout: SpringLayout,
  state: Float32Array,
): void {
  for (let joint = 0; joint < layout.joints.length; joint++)
    turnJoint(working, layout, state, joint);
}

/** Has a new state start from a pose: each tip is where its swing puts it, and at rest. */
export function startSprings(
  working: WorkingPose,
  layout: SpringLayout,
  state: Float32Array,
): void {
  const { matrices } = working;
  measureAnchors(layout, state, matrices);
  repeatSwings(working, layout, state);
  layout.joints.forEach(({ node, tip }, joint) => {
    const at = layout.firstState + joint * STATE_STRIDE + POSITION;
    transformByNode(state.subarray(at), tip, matrices, node);
  });
}

/** Takes the steps that the layout has scheduled, and turns the joints. Gives whether any moved. */
export function simulateSprings(
  working: WorkingPose,
  layout: SpringLayout,
  state: Float32Array,
  steps: number,
): boolean {
  const { links } = layout;
  const animated = working.context.sparePoses[0];
  measureAnchors(layout, state, working.matrices);
  if (steps > 1) animated.set(working.pose);
  let moved = stepSprings(working, layout, state, true);
  for (let step = 1; step < steps; step++) {
    working.pose.set(animated);
    for (let link = 0; link < links.length; link += LINK_STRIDE)
      if (links[link + IS_TOP]) working.localToModel(links[link + NODE], links[link + NODE] + 1);
    moved = stepSprings(working, layout, state, false) || moved;
  }
  return moved;
}

function stepSprings(
  working: WorkingPose,
  layout: SpringLayout,
  state: Float32Array,
  isFirstStep: boolean,
): boolean {
  const { pose, matrices } = working;
  const { links, settings, colliders, colliderLists, moves, firstState } = layout;
  const { placed } = colliders;
  const count = layout.joints.length;
  const perStep = settings[PER_STEP];
  let fastest = 0;
  colliders.place(matrices);
  for (let joint = 0; joint < count; joint++) {
    const link = joint * LINK_STRIDE;
    const own = firstState + joint * STATE_STRIDE;
    const set = FIRST_SETTING + joint * SETTING_STRIDE;
    const node = links[link + NODE];

    // The joint's animated axes, below its parents' swings, and from its head to its tip.
    const m = node * MATRIX;
    const xx = matrices[m];
    const xy = matrices[m + 1];
    const xz = matrices[m + 2];
    const yx = matrices[m + 4];
    const yy = matrices[m + 5];
    const yz = matrices[m + 6];
    const zx = matrices[m + 8];
    const zy = matrices[m + 9];
    const zz = matrices[m + 10];
    const headX = matrices[m + 12];
    const headY = matrices[m + 13];
    const headZ = matrices[m + 14];
    const tipX = settings[set + TIP];
    const tipY = settings[set + TIP + 1];
    const tipZ = settings[set + TIP + 2];
    const boneX = xx * tipX + yx * tipY + zx * tipZ;
    const boneY = xy * tipX + yy * tipY + zy * tipZ;
    const boneZ = xz * tipX + yz * tipY + zz * tipZ;
    const length = Math.sqrt(boneX * boneX + boneY * boneY + boneZ * boneZ);

    // From the head to where the tip was left.
    const a = (2 * links[link + ANCHOR] + (isFirstStep ? 0 : 1)) * MATRIX;
    let x = state[own + POSITION];
    let y = state[own + POSITION + 1];
    let z = state[own + POSITION + 2];
    const wasX = moves[a] * x + moves[a + 4] * y + moves[a + 8] * z + moves[a + 12] - headX;
    const wasY = moves[a + 1] * x + moves[a + 5] * y + moves[a + 9] * z + moves[a + 13] - headY;
    const wasZ = moves[a + 2] * x + moves[a + 6] * y + moves[a + 10] * z + moves[a + 14] - headZ;

    const inertia = settings[set + INERTIA];
    const vx = state[own + VELOCITY] * inertia;
    const vy = state[own + VELOCITY + 1] * inertia;
    const vz = state[own + VELOCITY + 2] * inertia;
    const pull = (state[own + STIFFNESS] * settings[set + GAIN]) / length;
    x = wasX + moves[a] * vx + moves[a + 4] * vy + moves[a + 8] * vz + boneX * pull;
    y = wasY + moves[a + 1] * vx + moves[a + 5] * vy + moves[a + 9] * vz + boneY * pull;
    z = wasZ + moves[a + 2] * vx + moves[a + 6] * vy + moves[a + 10] * vz + boneZ * pull;
    const weight = state[own + GRAVITY] * settings[set + GAIN];
    const gx = settings[set + GRAVITY_DIRECTION] * weight;
    const gy = settings[set + GRAVITY_DIRECTION + 1] * weight;
    const gz = settings[set + GRAVITY_DIRECTION + 2] * weight;
    x += fromWorld[0] * gx + fromWorld[4] * gy + fromWorld[8] * gz;
    y += fromWorld[1] * gx + fromWorld[5] * gy + fromWorld[9] * gz;
    z += fromWorld[2] * gx + fromWorld[6] * gy + fromWorld[10] * gz;
    let fit = length / Math.sqrt(x * x + y * y + z * z);
    x *= fit;
    y *= fit;
    z *= fit;

    const hitRadius = settings[set + HIT_RADIUS];
    const end = links[link + END_COLLIDER];
    for (let listed = links[link + FIRST_COLLIDER]; listed < end; listed++) {
      const c = colliderLists[listed] * COLLIDER_STRIDE;
      const shape = placed[c + SHAPE];
      let dx = x + headX - placed[c];
      let dy = y + headY - placed[c + 1];
      let dz = z + headZ - placed[c + 2];
      let push: number;
      if (shape === PLANE) {
        push =
          hitRadius - dx * placed[c + AXIS] - dy * placed[c + AXIS + 1] - dz * placed[c + AXIS + 2];
        if (!(push > 0)) continue;
        dx = placed[c + AXIS];
        dy = placed[c + AXIS + 1];
        dz = placed[c + AXIS + 2];
      } else {
        if (placed[c + PER_LENGTH] > 0) {
          let along = dx * placed[c + AXIS] + dy * placed[c + AXIS + 1] + dz * placed[c + AXIS + 2];
          along *= placed[c + PER_LENGTH];
          along = along < 0 ? 0 : along > 1 ? 1 : along;
          dx -= placed[c + AXIS] * along;
          dy -= placed[c + AXIS + 1] * along;
          dz -= placed[c + AXIS + 2] * along;
        }
        const squared = dx * dx + dy * dy + dz * dz;
        const radius = placed[c + RADIUS] + (shape === OUTSIDE ? hitRadius : -hitRadius);
        const hits =
          shape === OUTSIDE ? squared < radius * radius : squared > radius * Math.abs(radius);
        if (!hits) continue;
        push = radius / Math.sqrt(squared) - 1;
      }
      x += dx * push;
      y += dy * push;
      z += dz * push;
      fit = length / Math.sqrt(x * x + y * y + z * z);
      x *= fit;
      y *= fit;
      z *= fit;
    }

    // The bone before and after, in the axes that its rotation turns, by Cramer's rule.
    const s = node * NODE_STRIDE + SCALE;
    const fromX = tipX * pose[s];
    const fromY = tipY * pose[s + 1];
    const fromZ = tipZ * pose[s + 2];
    const ax = yy * zz - yz * zy;
    const ay = yz * zx - yx * zz;
    const az = yx * zy - yy * zx;
    const bx = xy * z - xz * y;
    const by = xz * x - xx * z;
    const bz = xx * y - xy * x;
    const inverse = 1 / (xx * ax + xy * ay + xz * az);
    const toX = (x * ax + y * ay + z * az) * inverse * pose[s];
    const toY = (zx * bx + zy * by + zz * bz) * inverse * pose[s + 1];
    const toZ = -(yx * bx + yy * by + yz * bz) * inverse * pose[s + 2];
    const qx = fromY * toZ - fromZ * toY;
    const qy = fromZ * toX - fromX * toZ;
    const qz = fromX * toY - fromY * toX;
    const sine = qx * qx + qy * qy + qz * qz;
    const cosine = fromX * toX + fromY * toY + fromZ * toZ;
    const qw = cosine + Math.sqrt(sine + cosine * cosine);
    const unit = 1 / Math.sqrt(sine + qw * qw);

    if (unit > 0 && unit < Infinity) {
      state[own + SWING] = qx * unit;
      state[own + SWING + 1] = qy * unit;
      state[own + SWING + 2] = qz * unit;
      state[own + SWING + 3] = qw * unit;
      state[own + POSITION] = headX + x;
      state[own + POSITION + 1] = headY + y;
      state[own + POSITION + 2] = headZ + z;
      x = state[own + VELOCITY] = (x - wasX) * perStep;
      y = state[own + VELOCITY + 1] = (y - wasY) * perStep;
      z = state[own + VELOCITY + 2] = (z - wasZ) * perStep;
      const speed = x * x + y * y + z * z;
      if (speed > fastest) fastest = speed;
    } else {
      // A bone of no size, or a tip exactly on a collider's middle, starts again from the pose.
      fastest = Infinity;
      state.fill(0, own + VELOCITY, own + SWING + 3);
      state[own + SWING + 3] = 1;
      state[own + POSITION] = headX + boneX;
      state[own + POSITION + 1] = headY + boneY;
      state[own + POSITION + 2] = headZ + boneZ;
    }
    turnJoint(working, layout, state, joint);
    if (links[link + MOVES_COLLIDERS]) colliders.place(matrices);
  }
  return fastest > settings[STILL_SQUARED];
}
