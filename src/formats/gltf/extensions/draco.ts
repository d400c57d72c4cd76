import { Failure } from "../../../core/problem.ts";
import type { DecodeCache, DecodeCacheEntry } from "../../model-file.ts";
import { failure } from "../../problems.ts";
import type { Accessors, Elements } from "../container/accessors.ts";
import { componentOf, widthOf } from "../container/components.ts";
import type { Entry } from "../container/entry.ts";
import { type DracoJob, startDecoder } from "./draco-decoder.ts";
import type { GltfExtension } from "./extension.ts";

export const DRACO = "KHR_draco_mesh_compression";
/** It has no hook: the reader calls `startDraco` once the buffers have loaded. */
export const draco: GltfExtension = { name: DRACO };

const method = "Draco";
/** Raise this when the same job would give other bytes, so that no cached result is used. */
const OUTPUT_VERSION = 1;

/** A primitive's triangles, and those of its attributes that were compressed. */
export interface DracoPrimitive {
  readonly indices: Uint32Array;
  readonly attributes: ReadonlyMap<string, Elements>;
}

export type DracoDecode = (primitive: Entry, accessors: Accessors) => DracoPrimitive;

/** Gets ready for a file's compressed `primitives`. If they are cached, no decoder is started. */
export async function startDraco(
  primitives: readonly Entry[],
  accessors: Accessors,
  decodeCache?: DecodeCache,
): Promise<DracoDecode> {
  const { budget } = accessors;
  const vertexCount = budget.spentOn("vertices");
  const jobs = validJobs(primitives, accessors);
  const cached = await decodeCache?.entryFor(inputsOf([...jobs.values()], vertexCount));
  if (cached?.found) return fromCache(jobs, cached.found);

  const run = await startDecoder(vertexCount).catch(() => {
    throw failure("decoder-unavailable", { method });
  });
  const remember = cached && collector(jobs, cached);
  return (primitive) => {
    try {
      const job = jobOf(primitive, accessors);
      const lists = run(job, budget);
      remember?.(primitive, lists);
      return primitiveOf(primitive, accessors, job, lists);
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw failure("broken-compression", { where: primitive.where(), method });
    }
  };
}

/** By each primitive's JSON, in the file's order. */
type Jobs = ReadonlyMap<object, DracoJob>;

function jobOf(primitive: Entry, data: Accessors): DracoJob {
  const packed = primitive.extension(DRACO)!;
  const bytes = packed.pick("bufferView", data.views).bytes();
  const ids = packed.requiredChild("attributes");
  const declared = primitive.requiredChild("attributes");
  const names = Object.keys(ids.json).filter((name) => declared.has(name) && !name.startsWith("_"));
  const attributes = names.map((name) => {
    const accessor = declared.pick(name, data.entries);
    return {
      name,
      id: ids.whole(name),
      width: widthOf(accessor, [2, 3, 4]),
      componentBytes: componentOf(accessor).List.BYTES_PER_ELEMENT,
      componentType: accessor.whole("componentType"),
    };
  });
  return { bytes, attributes };
}

function validJobs(primitives: readonly Entry[], accessors: Accessors): Jobs {
  const jobs = new Map<object, DracoJob>();
  for (const primitive of primitives) {
    try {
      jobs.set(primitive.json, jobOf(primitive, accessors));
    } catch {
      // The same fault is reported if the primitive is ever read.
    }
  }
  return jobs;
}

function inputsOf(jobs: readonly DracoJob[], vertexCount: number): Uint8Array[] {
  const settings = [DRACO, OUTPUT_VERSION, vertexCount, jobs.map((job) => job.attributes)];
  return [new TextEncoder().encode(JSON.stringify(settings)), ...jobs.map((job) => job.bytes)];
}

/** Caches the lists of all the jobs, in order, when the last has been decoded. */
function collector(
  jobs: Jobs,
  cached: DecodeCacheEntry,
): (primitive: Entry, lists: ArrayBuffer[]) => void {
  const done = new Map<object, ArrayBuffer[]>();
  return ({ json }, lists) => {
    if (done.has(json) || done.set(json, lists).size < jobs.size) return;
    cached.keep([...jobs.keys()].flatMap((key) => done.get(key)!));
  };
}

function fromCache(jobs: Jobs, found: readonly ArrayBuffer[]): DracoDecode {
  const results = new Map<object, ArrayBuffer[]>();
  let at = 0;
  for (const [key, job] of jobs)
    results.set(key, found.slice(at, (at += 1 + job.attributes.length)));
  return (primitive, accessors) => {
    const job = jobOf(primitive, accessors);
    const decoded = primitiveOf(primitive, accessors, job, results.get(primitive.json)!);
    for (const { length } of [decoded.indices, ...decoded.attributes.values()]) {
      accessors.budget.spend("unpackedBytes", length * 4);
    }
    return decoded;
  };
}

function primitiveOf(
  primitive: Entry,
  { entries }: Accessors,
  job: DracoJob,
  [indices, ...lists]: ArrayBuffer[],
): DracoPrimitive {
  const declared = primitive.requiredChild("attributes");
  const attributes = job.attributes.map(({ name }, position): [string, Elements] => {
    const { List } = componentOf(declared.pick(name, entries));
    return [name, new List(lists[position])];
  });
  // The model gets indices of its own, as `Accessors` gives it attributes of its own.
  return { indices: new Uint32Array(indices).slice(), attributes: new Map(attributes) };
}
