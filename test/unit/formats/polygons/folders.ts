import { PNG } from "pngjs";
import type { Follow } from "../../../../src/formats/asset.ts";

/** A picture that has an alpha channel. */
export const CLEAR_PNG = new Uint8Array(PNG.sync.write(new PNG({ width: 2, height: 2 })));

/** Finds files by their exact paths, as a web server does, and lists what was asked for. */
export const beside =
  (files: Record<string, string | Uint8Array>, asked: string[] = []): Follow =>
  async (_, uri) => {
    asked.push(uri);
    const file = files[decodeURIComponent(uri)];
    const content = file === undefined ? undefined : new Uint8Array(Buffer.from(file));
    return content && { name: uri, content, bytes: () => content };
  };
