import { isAlive } from "../turbowarp/threads.ts";

/** A hidden tab may not step for minutes. Its animations resume, instead of racing to catch up. */
const MAX_STEP_SECONDS = 1;

/** Measures real time between steps, while the project runs. */
export class Clock {
  mode: "auto" | "manual" = "auto";
  private stopped = false;
  private previous: number | null = null;

  constructor(private readonly runtime: VM.Runtime) {
    runtime.on("PROJECT_STOP_ALL", () => (this.stopped = true));
    runtime.on("PROJECT_START", () => {
      this.stopped = false;
      this.previous = null;
    });
    runtime.on("RUNTIME_DISPOSED", () => {
      this.stopped = false;
      this.mode = "auto";
    });
  }

  /** The seconds since the last call, or 0 while the project is stopped or paused. */
  step(): number {
    const { runtime } = this;
    const now = performance.now();
    const elapsed = (now - (this.previous ?? now)) / 1000;
    this.previous = now;
    // A script that is clicked, or started by a key, sets a stopped project going again.
    this.stopped &&= !runtime.threads.some(isRunningScript);
    return this.stopped || runtime.ioDevices.clock._paused
      ? 0
      : Math.min(elapsed, MAX_STEP_SECONDS);
  }
}

const isRunningScript = (thread: VM.Thread): boolean => !thread.updateMonitor && isAlive(thread);
