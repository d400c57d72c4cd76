import { Failure } from "../../src/core/problem.ts";
import type { ErrorLog } from "../shared/error-log.ts";
import type { LoadedMesh, LoadedModel } from "./loaded-model.ts";
import { failure } from "./problems.ts";

/** An extension's models, numbered from 0 in the order in which they were first loaded. */
export class ModelRegistry {
  readonly models: LoadedModel[] = [];
  /** The blocks after a failed load fail too, and would hide its cause behind a missing number. */
  private failedLoad: Failure | undefined;

  /** `toIndex` says what a fraction means as the number of a mesh or a bone. */
  constructor(
    readonly errors: ErrorLog,
    runtime: VM.Runtime,
    private readonly toIndex: (given: number) => number,
  ) {
    runtime.on("RUNTIME_DISPOSED", () => this.closeProject());
  }

  /** A model whose id is in use takes that one's place. */
  put(model: LoadedModel): void {
    const index = this.indexOf(model.id);
    this.models[index < 0 ? this.models.length : index] = model;
    this.failedLoad = undefined;
    this.errors.clear();
  }

  /** Notes why a load failed, and gives the error back to be thrown. */
  noteFailedLoad(error: unknown): unknown {
    if (error instanceof Failure) this.failedLoad = error;
    return error;
  }

  clear(): void {
    this.failedLoad = undefined;
    this.models.length = 0;
  }

  indexOf(id: string): number {
    return this.models.findIndex((model) => model.id === id);
  }

  model(index: number): LoadedModel {
    const model = this.models[Math.floor(index)];
    if (model) return model;
    if (this.failedLoad) throw failure("last-load-failed", { index }).because(this.failedLoad);
    throw failure("no-model-at", { index, count: this.models.length });
  }

  mesh(modelIndex: number, index: number): LoadedMesh {
    const { meshes } = this.model(modelIndex);
    const mesh = meshes[this.toIndex(index)];
    if (!mesh) throw failure("no-mesh-at", { index, count: meshes.length });
    return mesh;
  }

  /** The node that a block's number stands for in one of a model's lists. */
  node(list: Int32Array, index: number): number {
    const node: number | undefined = list[this.toIndex(index)];
    if (node === undefined) throw failure("no-bone-at", { index, count: list.length });
    return node;
  }

  protected closeProject(): void {
    this.clear();
    this.errors.clear();
  }
}
