// Only the worker and the command import this file: the extension carries it compressed.
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { MeshoptSimplifier, type SimplifierFlags } from "meshoptimizer/simplifier";
import { withNormals } from "../flat-shading.ts";
import type { Level, Primitive } from "../model.ts";
import { attributesOf } from "./attributes.ts";
import { inCacheOrder } from "./cache-order.ts";
import { drawCost } from "./draw-cost.ts";
import { areaOf, facesOf } from "./faces.ts";
import { HardEdges } from "./hard-edges.ts";
import type { PrimitiveJob } from "./level-job.ts";
import { lockBoxEdges, sharedVertices } from "./locks.ts";
import { weld } from "./weld.ts";

/** The errors that are tried, as shares of the model's size. */
const ERRORS = [12, 11, 10, 9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5, 5, 4.5, 4].map((log) => 2 ** -log);
/** Beyond this error, seams may collapse, and the shape counts for more than its shading. */
const COARSE_ERROR = 0.01;
/** Each try starts from the result of this many tries before. Its error is too small to add much. */
const TRIES_BACK = 4;
/** A level must cost at most this share of the one before it. */
const MAX_COST_SHARE = 0.92;
/** Levels end before they lose more of the surface: leaves and wires would thin out and vanish. */
const MIN_AREA_SHARE = 0.75;

/** Yields after each try: its level, or nothing if it gained too little. */
function* simplify(job: PrimitiveJob, locks: Uint8Array): Generator<Level | undefined> {
  const { primitive, modelSize, keepsOrder, isScenery } = job;
  const { positions, normals, tangents, uvs, colors, joints, weights, targets } = primitive;
  const count = positions.length / 3;
  let lastCost = drawCost(primitive.indices);
  const levelOf = (triangles: Uint32Array, error: number, area = 1): Level | undefined => {
    const indices = keepsOrder ? triangles : inCacheOrder(triangles);
    const cost = drawCost(indices);
    if (cost > MAX_COST_SHARE * lastCost) return undefined;
    lastCost = cost;
    return { error, area, indices };
  };

  // Seams of colour, texture, skin and morph stay split, so no triangle spans two parts of a palette.
  const handedness = tangents?.filter((_, at) => at % 4 === 3);
  const seams = [positions, ...uvs, colors, joints, weights, handedness];
  const welded = weld([...seams, ...targets.map((target) => target.positions)], count);
  const same = weld([welded, normals, tangents, ...targets.map((each) => each.normals)], count);
  const full = primitive.indices.map((vertex) => same[vertex]);
  yield levelOf(full, 0);

  const faces = facesOf(positions, full);
  const area = areaOf(faces);
  if (!(area > 0 && area < Infinity)) return;
  const hardEdges = new HardEdges({ ...primitive, indices: full }, faces, welded);
  const attributes = attributesOf(primitive, welded, Math.sqrt((6 * area) / full.length));
  const flags: SimplifierFlags[] = ["ErrorAbsolute", "Sparse"];
  // A morph may enlarge a piece that is tiny at rest.
  if (targets.length === 0) flags.push("Prune");
  if (isScenery) {
    flags.push("LockBorder");
    lockBoxEdges(primitive, locks);
  }
  locks.forEach((lock, vertex) => (locks[welded[vertex]] |= lock));

  const results: Uint32Array[] = Array(TRIES_BACK).fill(full.map((vertex) => welded[vertex]));
  for (const share of ERRORS) {
    const error = share * modelSize;
    const isCoarse = share > COARSE_ERROR;
    const [simplified] = MeshoptSimplifier.simplifyWithAttributes(
      results.shift()!,
      positions,
      3,
      attributes.rows,
      attributes.weights.length,
      isCoarse ? attributes.coarseWeights : attributes.weights,
      locks,
      0,
      error,
      [...flags, isCoarse ? "Permissive" : "PreserveFolds"],
    );
    const areaShare = areaOf(facesOf(positions, simplified)) / area;
    if (areaShare < MIN_AREA_SHARE) return;
    results.push(simplified);
    yield levelOf(hardEdges.restore(simplified, error), error, Math.min(areaShare, 1));
  }
}

/** The levels for each job of one model. `pause` is awaited between pieces of the work. */
export async function buildLevels(
  jobs: readonly PrimitiveJob[],
  pause?: () => Promise<void> | undefined,
): Promise<Level[][]> {
  await Promise.all([MeshoptSimplifier.ready, MeshoptEncoder.ready]);
  const primitives: Primitive[] = jobs.map(({ primitive }) => withNormals(primitive));
  const locks = sharedVertices(primitives);
  const built: Level[][] = jobs.map(() => []);
  for (const [at, job] of jobs.entries()) {
    for (const level of simplify({ ...job, primitive: primitives[at] }, locks[at])) {
      if (level) built[at].push(level);
      await pause?.();
    }
  }
  return built;
}
