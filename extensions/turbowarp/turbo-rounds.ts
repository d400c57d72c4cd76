import { isSupported } from "./feature-check.ts";
import { TURBO_ROUNDS } from "./features.ts";

/**
 * The VM runs each script for a while, in order, and calls that a round. A step ends after the
 * round that draws, except in turbo mode. There, `listener` hears of each further round.
 */
export function watchTurboRounds(runtime: VM.Runtime, listener: () => void): void {
  if (!isSupported(TURBO_ROUNDS)) return;
  const { sequencer } = runtime;
  let watching = false;
  /** Where in the list of threads this round goes on. */
  let next = 0;
  runtime.on("BEFORE_EXECUTE", () => {
    next = 0;
    if (watching || !runtime.turboMode) return;
    watching = true;
    // No event tells of a round, but the order of the threads does.
    const { stepThread } = sequencer;
    sequencer.stepThread = function (thread) {
      if (runtime.turboMode) {
        const { threads } = runtime;
        next = threads.indexOf(thread, next) + 1;
        if (next === 0) {
          next = threads.indexOf(thread) + 1;
          listener();
        }
      }
      stepThread.call(this, thread);
    };
  });
}
