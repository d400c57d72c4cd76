// Windows writes a zip's names in the computer's own code page, and macOS in UTF-8, without saying so.
import { strFromU8 } from "fflate";
import { findByEnding } from "../../formats/file-type.ts";
import { IMAGE_TYPES } from "../../formats/images/image-types.ts";
import { baseName } from "../io/paths.ts";

/** Chinese, Japanese, Traditional Chinese, Korean and Russian. */
const CODE_PAGES = ["gbk", "shift_jis", "big5", "euc-kr", "ibm866"];

/** Each name that is compared costs a search through the zip's models. */
const MAX_COMPARED = 50;

/** Everyday Chinese has no bytes from 0x81 to 0xa0, and nearly all Japanese has. */
const looksJapanese = (name: Uint8Array): boolean =>
  name.some((byte) => byte > 0x80 && byte <= 0xa0) &&
  /[\u3041-\u30ff]/.test(new TextDecoder("shift_jis").decode(name));

function decodeAll(names: readonly Uint8Array[], encoding: string): string[] | undefined {
  const decoded = names.map((name) => new TextDecoder(encoding).decode(name));
  return decoded.some((name) => name.includes("\ufffd")) ? undefined : decoded;
}

/** Gives the names of one zip, once all of it has been read. */
export class ZipNames {
  /** The names that are not UTF-8, by the text that stands for them until `settle`. */
  private readonly unknown = new Map<string, Uint8Array>();

  provisional(name: Uint8Array): string {
    const [text] = decodeAll([name], "utf-8") ?? [];
    if (text !== undefined) return text;
    const standIn = strFromU8(name, true);
    this.unknown.set(standIn, name.slice());
    return standIn;
  }

  /** The same files under their real names, with "/" between folders. */
  async settle(files: ReadonlyMap<string, Blob>): Promise<Map<string, Blob>> {
    const decoded = this.unknown.size > 0 ? await this.bestReading(files) : [];
    const names = new Map([...this.unknown.keys()].map((name, at) => [name, decoded[at]]));
    // A backslash may be half of a character, so it is replaced only after decoding.
    return new Map(
      [...files].map(([name, file]) => [(names.get(name) ?? name).replace(/\\/g, "/"), file]),
    );
  }

  /** Most names are valid in several code pages. The right one gives names that the models use. */
  private async bestReading(files: ReadonlyMap<string, Blob>): Promise<string[]> {
    const names = [...this.unknown.values()];
    const likely = names.some(looksJapanese) ? ["shift_jis", ...CODE_PAGES] : CODE_PAGES;
    const readings = [...new Set(likely)].flatMap((encoding) => {
      const paths = decodeAll(names, encoding);
      return paths ? { paths, mentions: 0 } : [];
    });
    for (const [name, file] of files) {
      if (findByEnding(IMAGE_TYPES, name)) continue;
      const text = await file.text();
      const isMentioned = (path: string): boolean =>
        [baseName(path), encodeURI(baseName(path))].some((each) => each && text.includes(each));
      for (const reading of readings)
        reading.mentions += reading.paths.slice(0, MAX_COMPARED).filter(isMentioned).length;
      if (readings.some(({ mentions }) => mentions > 0)) break;
    }
    return readings.sort((a, b) => b.mentions - a.mentions)[0]?.paths ?? [];
  }
}
