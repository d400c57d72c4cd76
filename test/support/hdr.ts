// Writes Radiance .hdr files.

function rgbeOf(light: number[]): number[] {
  const peak = Math.max(...light);
  if (peak === 0) return [0, 0, 0, 0];
  const exponent = Math.floor(Math.log2(peak)) + 1;
  return [...light.map((channel) => Math.floor(channel * 2 ** (8 - exponent))), exponent + 128];
}

/** Pieces of eight values: a run where they are equal, and else as they are. */
function inRuns(values: number[]): number[] {
  if (values.length === 0) return [];
  const piece = values.slice(0, 8);
  const coded =
    new Set(piece).size === 1 ? [128 + piece.length, piece[0]] : [piece.length, ...piece];
  return [...coded, ...inRuns(values.slice(8))];
}

/** `lightAt` is given each pixel's middle, from 0 to 1 and from the top left. */
export function hdrFile(
  width: number,
  height: number,
  lightAt: (u: number, v: number) => number[],
  { runs = true, sign = "-" } = {},
): Uint8Array {
  const rows = Array.from({ length: height }, (_, y) => {
    const pixels = Array.from({ length: width }, (_, x) =>
      rgbeOf(lightAt((x + 0.5) / width, (y + 0.5) / height)),
    );
    if (!runs) return pixels.flat();
    const channels = [0, 1, 2, 3].flatMap((at) => inRuns(pixels.map((pixel) => pixel[at])));
    return [2, 2, width >> 8, width & 255, ...channels];
  });
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n${sign}Y ${height} +X ${width}\n`;
  return new Uint8Array(Buffer.concat([Buffer.from(header), Buffer.from(rows.flat())]));
}
