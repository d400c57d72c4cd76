/** An extension's `ErrorLog`, as far as the adapter uses it. */
export interface ErrorRecorder {
  record(error: unknown): void;
}

export interface LifeCycle {
  /** A step begins. The VM steps even while the project is stopped or paused. */
  beforeScripts(): void;
  /** The step's scripts have run, and the stage is about to be drawn. */
  afterScripts(): void;
  /** The green flag was clicked, and its scripts have not yet run. */
  projectStarted(): void;
  /** The project is gone, usually to make room for another. */
  projectClosed(): void;
}

/** Wraps a listener so that its errors are recorded. One that reached the VM would stop it. */
export function guarded<Values extends unknown[]>(
  errors: ErrorRecorder,
  listener: (...values: Values) => void,
): (...values: Values) => void {
  return (...values) => {
    try {
      listener(...values);
    } catch (error) {
      errors.record(error);
    }
  };
}

const EVENTS = [
  ["BEFORE_EXECUTE", "beforeScripts"],
  ["AFTER_EXECUTE", "afterScripts"],
  ["PROJECT_START", "projectStarted"],
  ["RUNTIME_DISPOSED", "projectClosed"],
] as const;

export function connectLifeCycle(
  runtime: VM.Runtime,
  hooks: LifeCycle,
  errors: ErrorRecorder,
): void {
  for (const [event, hook] of EVENTS) {
    const listener = guarded(errors, () => hooks[hook]());
    runtime.on(event, listener);
  }
}
