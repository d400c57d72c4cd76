import type { ServerResponse } from "node:http";
import { stampOf } from "../disk/read.ts";
import type { Route } from "../server.ts";

const POLL_MILLISECONDS = 200;

/**
 * Tells listeners when files have changed, and then stayed still. It polls, because file events
 * lose track of a file that is saved by renaming, and do not cross shared folders.
 */
export class Changes {
  private readonly stamps = new Map<string, string>();
  private readonly listeners = new Set<ServerResponse>();
  private isSettling = false;
  private timer?: NodeJS.Timeout;

  constructor() {
    this.pollSoon();
  }

  /** A file need not exist yet. */
  async watch(paths: readonly string[]): Promise<void> {
    for (const path of paths)
      if (!this.stamps.has(path)) this.stamps.set(path, await stampOf(path));
  }

  /** Server-sent events. */
  readonly route: Route = (request, response) => {
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    if (request.method === "HEAD") return void response.end();
    response.write("retry: 1000\n\n");
    this.listeners.add(response);
    response.on("close", () => this.listeners.delete(response));
  };

  close(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private pollSoon(): void {
    this.timer = setTimeout(() => void this.poll(), POLL_MILLISECONDS).unref();
  }

  private async poll(): Promise<void> {
    let changed = false;
    for (const [path, earlier] of this.stamps) {
      const stamp = await stampOf(path);
      changed ||= stamp !== earlier;
      this.stamps.set(path, stamp);
    }
    if (this.isSettling && !changed)
      for (const each of this.listeners) each.write("data: changed\n\n");
    this.isSettling = changed;
    if (this.timer) this.pollSoon();
  }
}
