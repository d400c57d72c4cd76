import { Failure } from "../../core/problem.ts";
import { type Asset, type Link, loneAsset } from "./asset.ts";
import { openSource, type SourceIo } from "./source.ts";

/** A server names a model's patch in this header, so that other loads make no extra request. */
const PATCH_HEADER = "X-Rig3D-Patch";
/** Names a stream of server-sent events, each of which says that the model may have changed. */
const WATCH_HEADER = "X-Rig3D-Watch";

export interface WebAsset extends Asset {
  readonly watchUrl?: string;
}

function webUrl(relative: string | null | undefined, base: string): string | undefined {
  try {
    const url = relative ? new URL(relative, base) : undefined;
    return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
  } catch {
    return undefined;
  }
}

const hasCode = (error: unknown, code: string): error is Failure =>
  error instanceof Failure && error.code === code;

/** Downloads a file. What it leads to is downloaded when asked for, and only once. */
export async function webAsset(
  address: string,
  io: SourceIo,
  server: { stall?: Failure } = {},
): Promise<WebAsset> {
  const { fetch } = io;
  let response: Response | undefined;
  const file = await openSource(address, {
    ...io,
    async fetch(url, init) {
      const answer = await fetch(url, init);
      response ??= answer;
      return answer;
    },
  });
  const name = response?.url || address;
  const announced = (header: string): string | undefined =>
    webUrl(response?.headers.get(header), name);

  const request = async (link: Link, target: string): Promise<Asset | undefined> => {
    if (link === "uri") {
      const bytes = await file.sideFile?.(target);
      return bytes && loneAsset(target, bytes, () => bytes);
    }
    // A patch can name many files, and waiting for each in turn would look like a hang.
    if (server.stall) throw server.stall;
    const url =
      link === "patch"
        ? announced(PATCH_HEADER)
        : webUrl(target.split("/").map(encodeURIComponent).join("/"), name);
    return url ? webAsset(url, io, server) : undefined;
  };
  const missingIfNotFound = (error: unknown): undefined => {
    if (hasCode(error, "download-stalled")) server.stall = error;
    if (hasCode(error, "download-refused") && error.values.status === 404) return undefined;
    throw error;
  };
  const requests = new Map<string, Promise<Asset | undefined>>();
  return {
    ...loneAsset(name, file.bytes, () => file.bytes),
    alone: !file.sideFile,
    watchUrl: announced(WATCH_HEADER),
    follow(link, target) {
      const key = `${link} ${target}`;
      if (!requests.has(key)) requests.set(key, request(link, target).catch(missingIfNotFound));
      return requests.get(key)!;
    },
  };
}
