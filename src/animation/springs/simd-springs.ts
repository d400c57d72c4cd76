import { memoize } from "../../core/memoize.ts";
import { ArenaBlock, paddedSize, SCRATCH_SIZE } from "../jobs/simd/arena.ts";
import { SimdPoseContext } from "../jobs/simd/simd-pose-context.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import type { SpringLayout } from "./spring-layout.ts";
import { simulateSprings } from "./spring-solver.ts";

/** The kernel's temporary matrices. */
const TEMPORARY_SIZE = 6 * 64;

/** A layout's tables in the arena, and its room in the scratch memory. */
interface Placement {
  readonly block: ArenaBlock;
  /** Of each of the block's arrays, from its start. */
  readonly offsets: readonly number[];
  readonly settings: Float32Array;
  readonly state: Float32Array;
}

function place(
  context: SimdPoseContext,
  layout: SpringLayout,
  parents: Int32Array,
): Placement | null {
  const { links, anchors, colliders, colliderLists, settings, stateLength, moves } = layout;
  const tables = [links, anchors, colliders.local, colliders.nodes, colliderLists, parents];
  const block = new ArenaBlock(tables);
  const stateAt = context.scratchEnd + settings.byteLength;
  const work = TEMPORARY_SIZE + moves.byteLength + colliders.placed.byteLength;
  if (stateAt + stateLength * 4 + work + block.size > SCRATCH_SIZE) return null;
  let end = 0;
  return {
    block,
    offsets: tables.map((table) => (end += paddedSize(table)) - paddedSize(table)),
    settings: new Float32Array(context.arena.buffer, context.scratchEnd, settings.length),
    state: new Float32Array(context.arena.buffer, stateAt, stateLength),
  };
}

const placementsOf = memoize<SimdPoseContext, WeakMap<SpringLayout, Placement | null>>(
  () => new WeakMap(),
);

/** `simulateSprings`, with SIMD wherever the pose is. The kernel knows no matrix overrides. */
export function simulateSpringsFast(
  working: WorkingPose,
  layout: SpringLayout,
  state: Float32Array,
  steps: number,
): boolean {
  const { context, pose, matrices, parents } = working;
  if (!(context instanceof SimdPoseContext) || working.overrides?.entries.length)
    return simulateSprings(working, layout, state, steps);
  const placements = placementsOf(context);
  let placement = placements.get(layout);
  if (placement === undefined)
    placements.set(layout, (placement = place(context, layout, parents)));
  if (!placement) return simulateSprings(working, layout, state, steps);

  const { offsets } = placement;
  const tables = context.arena.addressOf(placement.block);
  placement.settings.set(layout.settings);
  placement.state.set(state);
  const moved = context.arena.kernels.springs(
    pose.byteOffset,
    context.sparePoses[0].byteOffset,
    matrices.byteOffset,
    tables + offsets[5],
    tables,
    layout.joints.length,
    tables + offsets[1],
    layout.anchors.length / 2,
    tables + offsets[2],
    tables + offsets[3],
    layout.colliders.nodes.length,
    tables + offsets[4],
    placement.settings.byteOffset,
    placement.state.byteOffset,
    steps,
  );
  state.set(placement.state);
  return moved !== 0;
}
