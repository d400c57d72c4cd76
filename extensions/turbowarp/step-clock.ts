import { isSupported } from "./feature-check.ts";
import { PAUSE, STOP } from "./features.ts";
import { isAlive } from "./threads.ts";

/** A hidden tab may not step for minutes. Time then resumes, instead of racing to catch up. */
const MAX_STEP_SECONDS = 1;

/** The editor's pause button pauses the project's timer, while the VM goes on stepping. */
export const isPaused = (runtime: VM.Runtime): boolean =>
  isSupported(PAUSE) && runtime.ioDevices.clock._paused;

const isRunningScript = (thread: VM.Thread): boolean => !thread.updateMonitor && isAlive(thread);

/** Measures real time between steps, while the project runs. */
export class StepClock {
  private stopped = false;
  private previous: number | null = null;

  constructor(private readonly runtime: VM.Runtime) {
    runtime.on("PROJECT_STOP_ALL", () => (this.stopped = true));
    runtime.on("PROJECT_START", () => {
      this.stopped = false;
      this.previous = null;
    });
    runtime.on("RUNTIME_DISPOSED", () => (this.stopped = false));
  }

  /** The seconds since the last call, or 0 while the project is stopped or paused. */
  step(): number {
    const { runtime } = this;
    const now = performance.now();
    const elapsed = (now - (this.previous ?? now)) / 1000;
    this.previous = now;
    // A script that is clicked, or started by a key, sets a stopped project going again.
    this.stopped &&=
      isSupported(STOP) &&
      isSupported(STOP, "thread", runtime.threads[0]) &&
      !runtime.threads.some(isRunningScript);
    return this.stopped || isPaused(runtime) ? 0 : Math.min(elapsed, MAX_STEP_SECONDS);
  }
}
