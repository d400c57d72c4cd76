import { isSupported } from "./feature-check.ts";
import { FRAME_TIME, PAUSE, STOP } from "./features.ts";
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

/**
 * Gives each script a step's seconds once. In turbo mode, or when nothing draws, the VM runs a
 * script many times in one step, and a loop that moved by the whole step each time would race.
 */
export class FrameTime {
  private seconds = 0;
  /** Counts each time that the VM runs a script until it yields. */
  private turn = 0;
  private firstTurnOfStep = 0;
  private isCounting = false;
  /** The turn in which each script last got the seconds. A restarted script has a new thread. */
  private readonly lastTurns = new WeakMap<VM.Target, Map<string, number>>();

  constructor(private readonly runtime: VM.Runtime) {}

  beginStep(seconds: number): void {
    this.seconds = seconds;
    this.firstTurnOfStep = ++this.turn;
  }

  /** The step's seconds during the first turn in which a script asks, and 0 in its later turns. */
  read(thread: VM.Thread | undefined): number {
    if (!thread || !isSupported(FRAME_TIME, "thread", thread)) return this.seconds;
    if (!this.isCounting) this.countTurns();
    let turns = this.lastTurns.get(thread.target);
    if (!turns) this.lastTurns.set(thread.target, (turns = new Map()));
    if ((turns.get(thread.topBlock) ?? -1) < this.firstTurnOfStep)
      turns.set(thread.topBlock, this.turn);
    return turns.get(thread.topBlock) === this.turn ? this.seconds : 0;
  }

  private countTurns(): void {
    this.isCounting = true;
    const { sequencer } = this.runtime;
    const { stepThread } = sequencer;
    sequencer.stepThread = (thread): void => {
      this.turn++;
      stepThread.call(sequencer, thread);
    };
  }
}
