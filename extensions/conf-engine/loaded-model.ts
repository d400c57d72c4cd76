import { MATRIX } from "../../src/core/math.ts";
import type { Clip, Model } from "../../src/model/model.ts";
import { toText } from "./numbers.ts";
import { Playhead } from "./playhead.ts";
import { Poser } from "./poser.ts";

/** A mesh as a file's reader describes it. */
export interface MeshSource {
  readonly name: string;
  /** What else is reported as it is, by menu value. */
  readonly facts: ReadonlyMap<string, () => string | number>;
  /** A mesh's bone indices are positions in this list. */
  readonly handles: readonly { readonly node: number; readonly inverseBind: ArrayLike<number> }[];
  /** Numbers for each corner, by menu value. */
  readonly streams: ReadonlyMap<string, (playhead: Playhead) => ArrayLike<number> | undefined>;
}

/** A model as a file's reader describes it. Its node indices are the `Model`'s. */
export interface ModelSource {
  readonly id: string;
  readonly model: Model;
  readonly meshes: readonly MeshSource[];
  readonly clips: ReadonlyMap<string, Clip>;
  readonly nodeNames: readonly string[];
  /** The node that each number means in the blocks that speak of bones. */
  readonly bones: Int32Array;
  /** The same, in the blocks that sample a clip or show debugging data. */
  readonly tracked: Int32Array;
  /** False: an update uses each delta once, and puts its node back at rest. */
  readonly deltasPersist: boolean;
}

/** The one vertex stream that changes with the clip's time. */
export const MORPHED_POSITION = "morphed_position";

const NO_NUMBERS: readonly number[] = [];

export class LoadedMesh {
  readonly name: string;
  readonly facts: MeshSource["facts"];
  private streams: MeshSource["streams"];
  private readonly texts = new Map<string, string>();
  private readonly original: Float32Array;
  private readonly current: Float32Array;
  private readonly matrixTexts = { original: "", current: "", updates: -1 };

  constructor(
    source: MeshSource,
    firstHandle: number,
    private readonly poser: Poser,
    private readonly playhead: Playhead,
  ) {
    ({ name: this.name, facts: this.facts, streams: this.streams } = source);
    const [start, end] = [firstHandle * MATRIX, (firstHandle + source.handles.length) * MATRIX];
    this.original = poser.original.subarray(start, end);
    this.current = poser.current.subarray(start, end);
  }

  /** Empty if the stream is absent, flushed or unknown. */
  stream(name: string): ArrayLike<number> {
    return this.streams.get(name)?.(this.playhead) ?? NO_NUMBERS;
  }

  streamText(name: string): string {
    const text = this.texts.get(name) ?? toText(this.stream(name));
    if (this.streams.has(name) && name !== MORPHED_POSITION) this.texts.set(name, text);
    return text;
  }

  flush(): void {
    this.streams = new Map();
    this.texts.clear();
  }

  matrices(original: boolean): Float32Array {
    return original ? this.original : this.current;
  }

  matricesText(original: boolean): string {
    const texts = this.matrixTexts;
    if (original) return (texts.original ||= toText(this.original));
    if (texts.updates !== this.poser.updates) texts.current = toText(this.current);
    texts.updates = this.poser.updates;
    return texts.current;
  }
}

export interface LoadedModel extends Omit<ModelSource, "meshes"> {
  readonly meshes: readonly LoadedMesh[];
  readonly poser: Poser;
  readonly playhead: Playhead;
}

export function loadedModel(source: ModelSource): LoadedModel {
  // Only the meshes' streams may hold on to vertices, or flushing would free nothing.
  const model = { ...source.model, meshes: [] };
  const handles = source.meshes.flatMap((mesh) => mesh.handles);
  const inverseBinds = new Float32Array(handles.length * MATRIX);
  handles.forEach(({ inverseBind }, handle) => inverseBinds.set(inverseBind, handle * MATRIX));
  const nodes = Int32Array.from(handles, ({ node }) => node);
  const poser = new Poser(model, { nodes, inverseBinds }, source.deltasPersist);
  const playhead = new Playhead(model);
  let firstHandle = 0;
  const meshes = source.meshes.map((mesh) => {
    const loaded = new LoadedMesh(mesh, firstHandle, poser, playhead);
    firstHandle += mesh.handles.length;
    return loaded;
  });
  return { ...source, model, meshes, poser, playhead };
}
