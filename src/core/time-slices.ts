/** About one frame. Shorter slices would let a busy project slow a load down too much. */
const SLICE_MILLISECONDS = 16;
const SHORT_SLICE_MILLISECONDS = 2;

/** The jobs that have yielded, oldest first. */
const waiting: { readonly job: number; resume(): void }[] = [];
let jobs = 0;

/** Calls back in a later task. Unlike a timer, a message is not held back in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * Cuts one long job into tasks, so that the page can draw and take input between them. The oldest
 * job always goes on first, so yielding lets no job overtake another. A short job never yields.
 */
export class TimeSlices {
  private readonly job = jobs++;
  private start = performance.now();
  private shortenings = 0;

  /** For work on other threads that needs several turns on this one, as decoding a picture does. */
  shortenUntil(done: Promise<unknown>): void {
    const end = (): unknown => this.shortenings--;
    this.shortenings++;
    done.then(end, end);
  }

  /** Await it between two pieces of work. */
  yieldIfDue(): Promise<void> | undefined {
    return this.isDue ? this.yield() : undefined;
  }

  /** Like an array's `map`. */
  async map<Item, Result>(
    items: readonly Item[],
    work: (item: Item, position: number) => Result,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (const item of items) {
      if (this.isDue) await this.yield();
      results.push(work(item, results.length));
    }
    return results;
  }

  protected get isDue(): boolean {
    const length = this.shortenings > 0 ? SHORT_SLICE_MILLISECONDS : SLICE_MILLISECONDS;
    return performance.now() - this.start > length || waiting[0]?.job < this.job;
  }

  private async yield(): Promise<void> {
    await new Promise<void>((resume) => {
      waiting.push({ job: this.job, resume });
      waiting.sort((a, b) => a.job - b.job);
      void nextTask().then(() => waiting.shift()!.resume());
    });
    this.start = performance.now();
  }
}

class Unsliced extends TimeSlices {
  protected override get isDue(): boolean {
    return false;
  }
}

/** For a caller that wants the work done in one task. */
export const UNSLICED: TimeSlices = new Unsliced();
