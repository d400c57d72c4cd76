import { failure } from "../../../../src/render/webgl/problems.ts";
import type { Effect } from "../../../../src/world/environment/environment.ts";
import type { Engine, Feature } from "../../engine.ts";

/** Anything smaller counts as 0, as dividing by it would overflow a float32. */
export const MIN_MAGNITUDE = 1e-6;

export function positive(value: number): number {
  if (value < MIN_MAGNITUDE) throw failure("must-be-positive", { value });
  return value;
}

export function notNegative(value: number): number {
  if (value < 0) throw failure("must-not-be-negative", { value });
  return value < MIN_MAGNITUDE ? 0 : value;
}

/** Says once in a run, for each thing, that Simple3D cannot show it. */
export class Simple3DNotices implements Feature {
  private readonly given = new Set<string>();

  constructor(private readonly engine: Engine) {}

  mention(thing: Effect | "point light" | "spot light"): void {
    if (this.engine.display.rendererName !== "simple3d" || this.given.has(thing)) return;
    this.given.add(thing);
    this.engine.errors.record(failure("needs-builtin"));
  }

  projectStarted(): void {
    this.given.clear();
  }

  projectClosed(): void {
    this.given.clear();
  }
}
