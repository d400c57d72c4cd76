type Listener<Value> = (value: Value) => void;

function notify<Value>(this: Value, listener: Listener<Value>): void {
  listener(this);
}

/** Tells any number of listeners that something happened, without allocating. */
export class Signal<Value = void> {
  private readonly listeners = new Set<Listener<Value>>();

  /** Adding a listener again changes nothing. */
  add(listener: Listener<Value>): void {
    this.listeners.add(listener);
  }

  remove(listener: Listener<Value>): void {
    this.listeners.delete(listener);
  }

  emit(value: Value): void {
    this.listeners.forEach(notify, value);
  }
}
