/** Work that runs one piece at a time, in the order in which it was asked for. */
export class SerialQueue {
  private line = { waiting: 0, last: Promise.resolve() as Promise<unknown> };

  get busy(): boolean {
    return this.line.waiting > 0;
  }

  /** Gives `dropped` if the line is dropped before the work's turn. The work must not reject. */
  enqueue<Result>(work: () => Result | Promise<Result>, dropped: Result): Promise<Result> {
    const { line } = this;
    line.waiting++;
    const turn = line.last
      .then(() => (line === this.line ? work() : dropped))
      .finally(() => line.waiting--);
    line.last = turn;
    return turn;
  }

  /** Forgets the work that has not started, and stops waiting for the work that has. */
  drop(): void {
    this.line = { waiting: 0, last: Promise.resolve() };
  }
}
