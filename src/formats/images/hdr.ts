// Reads Radiance's .hdr: lines of text, then rows of three mantissas and an exponent for each pixel.
import { decodeText } from "../../core/bytes.ts";
import { type HdrImage, packLight } from "../../model/hdr-image.ts";
import { failure } from "./problems.ts";

const MAX_SIDE = 8192;
const MAX_PIXELS = (MAX_SIDE * MAX_SIDE) / 2;
const MAX_HEADER = 65_536;
const NEWLINE = 10;
/** A count above this starts a run of one value. Any other is followed by that many values. */
const RUN = 128;
const LONGEST_RUN = 255 - RUN;
/** What a mantissa of 1 is worth, by exponent. */
const STEPS = Array.from({ length: 256 }, (_, exponent) => exponent && 2 ** (exponent - 136));

interface Header {
  readonly width: number;
  readonly height: number;
  readonly isBottomUp: boolean;
  readonly end: number;
}

/** An empty line ends the settings, and the next one gives the size. */
function readHeader(bytes: Uint8Array): Header | undefined {
  const head = bytes.subarray(0, MAX_HEADER);
  const gap = head.findIndex((byte, at) => byte === NEWLINE && head[at + 1] === NEWLINE);
  const end = head.indexOf(NEWLINE, gap + 2) + 1;
  const text = decodeText(head.subarray(0, end));
  const size = /\n\n([-+])Y +([1-9]\d*) +\+X +([1-9]\d*) *\n$/.exec(text);
  if (!size || !text.startsWith("#?") || /^FORMAT=.*xyze/m.test(text)) return undefined;
  return { width: Number(size[3]), height: Number(size[2]), isBottomUp: size[1] === "+", end };
}

/** Fills `row` from the bytes at `at`, and gives where they end, or -1 if they are damaged. */
function readRow(bytes: Uint8Array, at: number, row: Uint8Array): number {
  const hasRuns =
    bytes[at] === 2 &&
    bytes[at + 1] === 2 &&
    bytes[at + 2] * 256 + bytes[at + 3] === row.length / 4;
  if (!hasRuns) {
    row.set(bytes.subarray(at, at + row.length));
    at += row.length;
  } else {
    at += 4;
    for (let channel = 0; channel < 4; channel++) {
      for (let to = channel; to < row.length;) {
        const code = bytes[at++];
        const isRun = code > RUN;
        const end = to + 4 * (isRun ? code - RUN : code);
        if (!code || end > row.length + channel) return -1;
        for (; to < end; to += 4) row[to] = bytes[isRun ? at : at++];
        if (isRun) at++;
      }
    }
  }
  return at <= bytes.length ? at : -1;
}

export function readHdr(bytes: Uint8Array, name: string): HdrImage {
  const header = readHeader(bytes);
  if (!header) throw failure("hdr-unreadable", { name });
  const { width, height } = header;
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS)
    throw failure("hdr-too-large", { name, width, height });
  // No row is shorter than its runs at their longest, so a few bytes cannot claim much memory.
  if (bytes.length - header.end < (height * 8 * width) / LONGEST_RUN)
    throw failure("hdr-unreadable", { name });
  const texels = new Uint32Array(width * height);
  const row = new Uint8Array(4 * width);
  for (let y = 0, at = header.end; y < height; y++) {
    at = readRow(bytes, at, row);
    if (at < 0) throw failure("hdr-unreadable", { name });
    let to = (header.isBottomUp ? height - 1 - y : y) * width;
    for (let from = 0; from < row.length; from += 4) {
      const step = STEPS[row[from + 3]];
      texels[to++] = packLight(row[from] * step, row[from + 1] * step, row[from + 2] * step);
    }
  }
  return { width, height, texels };
}
