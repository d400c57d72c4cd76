/** Counts the steps in which something was drawn. */
export interface StepCounter {
  readonly step: number;
}

export interface Disposable {
  dispose(): void;
}

/** Keeps what this step or the last one used, and the `spare` latest of the rest. */
export class Cache<Key, Value extends Disposable> {
  private readonly entries = new Map<Key, { value: Value; usedIn: number }>();
  private trimmedIn = -1;

  constructor(
    private readonly counter: StepCounter,
    private readonly spare: number,
  ) {}

  get(key: Key): Value | undefined {
    const entry = this.entries.get(key);
    if (entry) entry.usedIn = this.counter.step;
    return entry?.value;
  }

  add(key: Key, value: Value): Value {
    const { step } = this.counter;
    if (this.trimmedIn !== step) this.trim(step);
    this.entries.set(key, { value, usedIn: step });
    return value;
  }

  forEach(visit: (value: Value) => void): void {
    for (const { value } of this.entries.values()) visit(value);
  }

  deleteWhere(test: (key: Key) => boolean): void {
    for (const key of this.entries.keys()) if (test(key)) this.delete(key);
  }

  dispose(): void {
    this.deleteWhere(() => true);
  }

  private delete(key: Key): void {
    this.entries.get(key)!.value.dispose();
    this.entries.delete(key);
  }

  private trim(step: number): void {
    this.trimmedIn = step;
    const idle = [...this.entries].filter(([, { usedIn }]) => usedIn < step - 1);
    idle.sort(([, a], [, b]) => b.usedIn - a.usedIn);
    for (const [key] of idle.slice(this.spare)) this.delete(key);
  }
}
