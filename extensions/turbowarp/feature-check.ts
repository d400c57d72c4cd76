// Checks TurboWarp against the table in features.ts. Each extension bundles its own copy of this
// state, and a page has one VM, so a result holds for good.
import type { Failure } from "../../src/core/problem.ts";
import { translate } from "../shared/translate.ts";
import type { HostFeature, InstanceKind, Singleton } from "./features.ts";
import type { ErrorRecorder } from "./life-cycle.ts";
import { failure } from "./problems.ts";

interface Findings {
  readonly checked: Set<Singleton | InstanceKind>;
  readonly missing: string[];
}

const findings = new Map<HostFeature, Findings>();
let recorder: ErrorRecorder | undefined;

function hasMember(owner: unknown, path: string): boolean {
  for (const name of path.split(".")) {
    if (!(name in Object(owner))) return false;
    owner = (owner as Record<string, unknown>)[name];
  }
  return true;
}

function check(feature: HostFeature, kind: Singleton | InstanceKind, owner: unknown): void {
  const { checked, missing } = findings.get(feature)!;
  checked.add(kind);
  for (const path of feature.needs[kind] ?? []) {
    if (!hasMember(owner, path)) missing.push(`${kind}.${path}`);
  }
}

/**
 * Whether TurboWarp has what a feature needs. Give an instance before using its members. Only the
 * first of its kind is looked at, so this is cheap enough for every frame.
 */
export function isSupported(feature: HostFeature, kind?: InstanceKind, instance?: object): boolean {
  let found = findings.get(feature);
  if (found?.missing.length) return false;
  if (!found) {
    findings.set(feature, (found = { checked: new Set(), missing: [] }));
    check(feature, "vm", Scratch.vm);
    check(feature, "runtime", Scratch.vm.runtime);
    check(feature, "renderer", Scratch.vm.renderer);
  }
  if (kind && instance && !found.checked.has(kind)) check(feature, kind, instance);
  if (found.missing.length === 0) return true;
  recorder?.record(unsupported(feature));
  return false;
}

/** The error for a feature that `isSupported` has turned down. */
export function unsupported(feature: HostFeature): Failure {
  const members = findings.get(feature)!.missing;
  return failure("turbowarp-changed", { feature: translate(feature.name), members });
}

/** Records the error of each feature that is off. Call it after clearing the last error. */
export function reportUnsupported(errors: ErrorRecorder): void {
  for (const [feature, { missing }] of findings)
    if (missing.length > 0) errors.record(unsupported(feature));
}

/** Call it at start-up. `errors` hears of each feature that is off, now or once it is found out. */
export function checkFeatures(features: readonly HostFeature[], errors: ErrorRecorder): void {
  const { runtime } = Scratch.vm;
  const checkAll = (): void => {
    for (const feature of features) {
      if (findings.get(feature)?.missing.length) errors.record(unsupported(feature));
      else isSupported(feature, "target", runtime.targets[0]);
    }
  };
  recorder = errors;
  checkAll();
  // Opening a project clears the last error, and may bring the first target.
  runtime.on("PROJECT_LOADED", checkAll);
}
