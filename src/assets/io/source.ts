import { decodeBase64 } from "../../core/base64.ts";
import { decodeDataUrl, isDataUrl } from "../../formats/data-url.ts";
import { checkLimit } from "../../formats/limits.ts";
import type { ModelFile } from "../../formats/model-file.ts";
import { MODEL_FORMATS } from "../../formats/model-formats.ts";
import { failure } from "../../formats/problems.ts";
import { findBinary, HEAD_LENGTH } from "../../formats/signature.ts";
import { sniff } from "../../formats/sniff.ts";
import type { SourceIo } from "./download.ts";
import { isWebAddress, webAsset } from "./web-asset.ts";

/** Gets the file that a block's SOURCE stands for: a data URL, a URL, base64 or the text itself. */
export async function openSource(source: string, io: SourceIo): Promise<ModelFile> {
  const text = source.trim();
  if (text === "") throw failure("empty-source");
  checkLimit("bytes", Math.floor(text.length * 0.75));
  if (isDataUrl(text)) return { bytes: decodeDataUrl(text) };
  if (isWebAddress(text)) {
    const { bytes, follow } = await webAsset(text, io);
    return { bytes: await bytes(), follow };
  }

  // Plain words can be base64 too, so it counts only if it starts like a file.
  const head = text.slice(0, HEAD_LENGTH);
  const decodedHead = decodeBase64(head) ?? decodeBase64(head.slice(0, 8));
  const start = decodedHead && sniff(decodedHead);
  if (start && (start !== "json" || text.length > 40)) {
    const bytes = decodeBase64(text);
    if (bytes) return { bytes };
    if (findBinary(MODEL_FORMATS, decodedHead)) throw failure("broken-base64");
  }
  // A binary model cannot be given as text, so "glTF model" is only words.
  const encoder = new TextEncoder();
  const headBytes = encoder.encode(head);
  if (sniff(headBytes) && !findBinary(MODEL_FORMATS, headBytes))
    return { bytes: encoder.encode(text) };
  throw failure("not-a-model-source", { text: head.slice(0, 60) });
}
