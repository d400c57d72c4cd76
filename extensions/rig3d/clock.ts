import { StepClock } from "../turbowarp/step-clock.ts";

/** The steps' time, and whether animation follows it or is moved by blocks. */
export class Clock extends StepClock {
  mode: "auto" | "manual" = "auto";

  constructor(runtime: VM.Runtime) {
    super(runtime);
    runtime.on("RUNTIME_DISPOSED", () => (this.mode = "auto"));
  }
}
