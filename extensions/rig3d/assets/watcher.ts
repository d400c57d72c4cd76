/** Listens to the servers that announce changes to models. */
export class Watcher {
  private readonly watches = new Map<string, AbortController>();

  constructor(private readonly changed: (url: string) => void) {}

  /** Starts and stops listening, to leave just these URLs. */
  listenTo(urls: ReadonlySet<string>): void {
    for (const [url, watch] of this.watches) {
      if (urls.has(url)) continue;
      watch.abort();
      this.watches.delete(url);
    }
    for (const url of urls) if (!this.watches.has(url)) void this.watch(url);
  }

  /**
   * A browser has six connections to a server for all its tabs, and a stream holds one for good.
   * So the tab that has the lock listens, and tells the others.
   */
  private async watch(url: string): Promise<void> {
    const watch = new AbortController();
    const { signal } = watch;
    this.watches.set(url, watch);
    const allowed = await Scratch.canFetch(url).catch(() => false);
    if (!allowed || signal.aborted) return;
    const name = `rig3d-watch ${url}`;
    const changed = (): void => this.changed(url);
    try {
      const tabs = new BroadcastChannel(name);
      tabs.onmessage = changed;
      signal.addEventListener("abort", () => tabs.close());
      await navigator.locks.request(name, { signal }, () =>
        listen(url, signal, () => {
          tabs.postMessage(null);
          changed();
        }),
      );
    } catch {
      // Pages without https have no locks.
      await listen(url, signal, changed);
    }
  }
}

/** Settles when `signal` aborts. */
async function listen(url: string, signal: AbortSignal, changed: () => void): Promise<void> {
  if (signal.aborted) return;
  const events = new EventSource(url);
  events.onmessage = changed;
  // Files may have changed while the server was away.
  events.onerror = () => (events.onopen = changed);
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
  events.close();
}
