import { decodeText } from "../core/bytes.ts";
import { isRecord } from "../core/records.ts";
import { failure, type Readable } from "./problems.ts";

export function parseJson(bytes: Uint8Array): unknown {
  const text = decodeText(bytes);
  // Some exporters pad with zeros instead of spaces, and DOS tools end a file with Ctrl-Z.
  let end = text.length;
  while (end > 0 && text.charCodeAt(end - 1) <= 0x20) end--;
  try {
    return JSON.parse(text.slice(0, end).trim());
  } catch (error) {
    throw failure("broken-json", { detail: (error as Error).message });
  }
}

export function parseModelJson(bytes: Uint8Array, readable: Readable): Record<string, unknown> {
  const json = parseJson(bytes);
  if (!isRecord(json)) throw failure("json-is-not-a-model", readable);
  return json;
}
