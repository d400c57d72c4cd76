import { joinBytes } from "../../core/bytes.ts";
import { Failure } from "../../core/problem.ts";
import { type Budget, checkLimit } from "../../formats/limits.ts";
import { failure } from "../../formats/problems.ts";

export interface SourceIo {
  fetch(url: string, init?: RequestInit): Promise<Response>;
  /** Asks whether a URL may be fetched. A person may be deciding, so the wait is not a stall. */
  canFetch?(url: string): boolean | Promise<boolean>;
  signal?: AbortSignal;
  /** How long a server may send nothing. */
  stallSeconds?: number;
}

const STALL_SECONDS = 15;

/** When each server last sent anything, by origin. */
const lastHeard = new Map<string, number>();

export interface Download {
  readonly bytes: Uint8Array;
  /** After redirects. */
  readonly url: string;
  readonly headers: Headers;
}

/** Gives up when the server stays silent, however long a slow download takes. */
export async function download(url: string, io: SourceIo, budget: Budget): Promise<Download> {
  // A browser refuses to run its own `fetch` as a method of another object.
  const { fetch, stallSeconds: seconds = STALL_SECONDS } = io;
  const controller = new AbortController();
  let stop: (reason: Failure) => void;
  // Racing this settles the download even if `io.fetch` ignores the signal.
  const stopped = new Promise<never>((_, reject) => (stop = reject));
  let timer: ReturnType<typeof setTimeout> | undefined;
  const { origin } = new URL(url);
  const stall = (): void => stop(failure("download-stalled", { url, seconds }));
  // A browser sends a server six requests at a time. The rest are queued, which is no stall for as
  // long as that server is answering others.
  const stallUnlessQueued = (): void => {
    const left = (lastHeard.get(origin) ?? -Infinity) + seconds * 1000 - performance.now();
    if (left > 0) timer = setTimeout(stallUnlessQueued, left);
    else stall();
  };
  const restartTimer = (onSilence: () => void): void => {
    clearTimeout(timer);
    if (controller.signal.aborted) throw failure("download-cancelled", { url });
    timer = setTimeout(onSilence, seconds * 1000);
  };
  const onProgress = (): void => {
    lastHeard.set(origin, performance.now());
    restartTimer(stall);
  };
  const cancel = (): void => stop(failure("download-cancelled", { url }));
  const transfer = async (): Promise<Download> => {
    if (io.signal?.aborted) throw failure("download-cancelled", { url });
    if (io.canFetch && !(await io.canFetch(url))) throw failure("download-not-allowed", { url });
    restartTimer(stallUnlessQueued);
    const response = await fetch(url, { signal: controller.signal });
    onProgress();
    if (!response.ok) throw failure("download-refused", { url, status: response.status });
    checkLimit("bytes", Number(response.headers.get("content-length")) || 0);
    const bytes = await readBody(response, budget, onProgress);
    return { bytes, url: response.url || url, headers: response.headers };
  };

  io.signal?.addEventListener("abort", cancel);
  try {
    return await Promise.race([stopped, transfer()]);
  } catch (error) {
    controller.abort();
    throw error instanceof Failure ? error : failure("download-failed", { url });
  } finally {
    clearTimeout(timer);
    io.signal?.removeEventListener("abort", cancel);
  }
}

async function readBody(
  response: Response,
  budget: Budget,
  onProgress: () => void,
): Promise<Uint8Array> {
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  while (reader) {
    const { done, value } = await reader.read();
    onProgress();
    if (done) break;
    budget.spend("bytes", value.length);
    chunks.push(value);
  }
  return joinBytes(chunks);
}
