import { decodeBase64 } from "../../core/base64.ts";
import { Failure } from "../../core/problem.ts";
import { decodeDataUrl, isDataUrl } from "../../formats/data-url.ts";
import { Budget, checkLimit } from "../../formats/limits.ts";
import type { ModelFile } from "../../formats/model-file.ts";
import { failure } from "../../formats/problems.ts";
import { HEAD_LENGTH, sniff } from "../../formats/sniff.ts";
import { download, type SourceIo } from "./download.ts";

export type { SourceIo };

const WEB_URL = /^https?:/i;

/** Gets the file that a block's SOURCE stands for: a data URL, a URL, base64 or the text itself. */
export async function openSource(source: string, io: SourceIo): Promise<ModelFile> {
  const text = source.trim();
  if (text === "") throw failure("empty-source");
  checkLimit("bytes", Math.floor(text.length * 0.75));
  if (isDataUrl(text)) return { bytes: decodeDataUrl(text) };
  if (WEB_URL.test(text) || text.startsWith("blob:")) return openUrl(text, io);

  // Plain words can be base64 too, so it counts only if it starts like a file.
  const head = text.slice(0, HEAD_LENGTH);
  const decodedHead = decodeBase64(head) ?? decodeBase64(head.slice(0, 8));
  const start = decodedHead && sniff(decodedHead);
  if (start && (start !== "json" || text.length > 40)) {
    const bytes = decodeBase64(text);
    if (bytes) return { bytes };
    if (start === "glb") throw failure("broken-base64");
  }
  const encoder = new TextEncoder();
  if (sniff(encoder.encode(head)) && !head.startsWith("glTF"))
    return { bytes: encoder.encode(text) };
  throw failure("not-a-model-source", { text: head.slice(0, 60) });
}

function resolveUrl(url: string, base?: string): string {
  try {
    return new URL(url, base).href;
  } catch {
    throw failure("bad-url", { url });
  }
}

async function openUrl(address: string, io: SourceIo): Promise<ModelFile> {
  const budget = new Budget();
  const { bytes, url } = await download(resolveUrl(address), io, budget);
  let stall: Failure | undefined;
  const sideFile = async (uri: string): Promise<Uint8Array> => {
    // Once the server has stalled, waiting for each remaining file in turn would look like a hang.
    if (stall) throw stall;
    const sideUrl = resolveUrl(uri, url);
    if (!WEB_URL.test(sideUrl)) throw failure("bad-url", { url: uri });
    try {
      return (await download(sideUrl, io, budget)).bytes;
    } catch (error) {
      if (error instanceof Failure && error.code === "download-stalled") stall = error;
      throw error;
    }
  };
  return WEB_URL.test(url) ? { bytes, sideFile } : { bytes };
}
