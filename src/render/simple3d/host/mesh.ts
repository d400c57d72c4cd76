import { type Blocks, LIST } from "./blocks.ts";
import type { BlockArguments } from "./host.ts";

let meshesMade = 0;

/** One of Simple3D's meshes, under a generated name. */
export class Mesh {
  readonly name = `rig3d#${++meshesMade}`;
  private readonly existsArguments = { NAME: this.name, PROP: "exists" };

  constructor(
    protected readonly blocks: Blocks,
    parents: readonly Mesh[] = [],
  ) {
    this.run("createMesh");
    if (parents.length > 0) this.inherit(parents);
  }

  /** These replace its earlier parents. */
  inherit(parents: readonly Mesh[]): void {
    this.run("inheritMeshes", { NAMES: parents.map(({ name }) => name).join() });
  }

  get exists(): boolean {
    return this.blocks.run("meshInfo", this.existsArguments) === true;
  }

  /** For work that is done once: this makes an object for each call. */
  run(
    opcode: string,
    args: BlockArguments = {},
    list?: ArrayLike<number>,
    secondList?: ArrayLike<number>,
  ): unknown {
    return this.blocks.run(opcode, { NAME: this.name, ...args }, list, secondList);
  }

  upload(property: string, values: ArrayLike<number>): void {
    this.run("setMeshInterleaved", { PROPERTY: property, SRCLIST: LIST }, values);
  }

  dispose(): void {
    this.run("deleteMesh");
  }
}

export type Culling = "nothing" | "back faces" | "front faces";

/** A mesh that is drawn. It reuses its arguments, and skips settings that it already has. */
export class DrawnMesh extends Mesh {
  private readonly args = {
    NAME: this.name,
    TRANSFORMS: "current",
    MATRIXES: LIST,
    CULLING: "nothing",
    START: 1,
    END: 0,
    ALPHATEST: 0,
    MAKEOPAQUE: false,
  };

  /** Leaves out the pixels whose alpha is not above `threshold`. */
  discardUpTo(threshold: number): void {
    const { args } = this;
    if (args.ALPHATEST === threshold) return;
    args.ALPHATEST = threshold;
    this.blocks.run("setMeshAlphaTest", args);
  }

  draw(palette: Float32Array, indexCount: number, culling: Culling, triangles: number): void {
    const { args, blocks } = this;
    if (args.CULLING !== culling) {
      args.CULLING = culling;
      blocks.run("setMeshCulling", args);
    }
    if (args.END !== indexCount) {
      args.END = indexCount;
      blocks.run("setMeshDrawRange", args);
    }
    blocks.run("setMeshTransforms", args, palette);
    blocks.run("drawMesh", args);
    blocks.counts.addCall(triangles);
  }
}

/** `values` over again, once for each copy. */
export function repeat<Values extends Float32Array | Uint8Array | Uint32Array>(
  values: Values,
  copies: number,
): Values {
  if (copies === 1) return values;
  const all = new (values.constructor as new (length: number) => Values)(values.length * copies);
  for (let copy = 0; copy < copies; copy++) all.set(values, copy * values.length);
  return all;
}
