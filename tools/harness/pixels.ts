import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import sharp, { type Raw } from "sharp";
import { TEST_RESULTS } from "./folders.ts";

/** RGBA, top row first. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

/** 1 where something is drawn, for each pixel. */
export interface Outline {
  width: number;
  height: number;
  mask: Uint8Array;
  area: number;
  /** The box around what is drawn, inclusive. Undefined when nothing is. */
  box?: { left: number; top: number; right: number; bottom: number };
}

export interface Tile {
  label: string;
  picture: Picture;
}

type Color = readonly number[];

const WHITE = [255, 255, 255];
const LABEL_HEIGHT = 16;
const GAP = 2;

export const pixelAt = ({ width, data }: Picture, x: number, y: number): number[] => [
  ...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4),
];

/** The pixels that are neither transparent nor within `tolerance` of the background. */
export function outlineOf(picture: Picture, background: Color = WHITE, tolerance = 2): Outline {
  const { width, height, data } = picture;
  const mask = new Uint8Array(width * height);
  const box = { left: width, top: height, right: -1, bottom: -1 };
  let area = 0;
  for (let pixel = 0; pixel < mask.length; pixel++) {
    let distance = 0;
    for (let channel = 0; channel < 3; channel++) {
      distance = Math.max(distance, Math.abs(data[pixel * 4 + channel] - background[channel]));
    }
    if (distance <= tolerance || data[pixel * 4 + 3] === 0) continue;
    mask[pixel] = 1;
    area++;
    box.left = Math.min(box.left, pixel % width);
    box.right = Math.max(box.right, pixel % width);
    box.bottom = Math.floor(pixel / width);
    box.top = Math.min(box.top, box.bottom);
  }
  return { width, height, mask, area, box: area > 0 ? box : undefined };
}

function requireSameSize(a: Picture | Outline, b: Picture | Outline): void {
  if (a.width === b.width && a.height === b.height) return;
  throw new Error(`Cannot compare ${a.width}x${a.height} with ${b.width}x${b.height}.`);
}

/** The pixels in only one outline, as a share of those in either. Two empty ones are an error. */
export function outlineDifference(a: Outline, b: Outline): number {
  requireSameSize(a, b);
  let inOne = 0;
  let inEither = 0;
  for (let pixel = 0; pixel < a.mask.length; pixel++) {
    inOne += a.mask[pixel] ^ b.mask[pixel];
    inEither += a.mask[pixel] | b.mask[pixel];
  }
  if (inEither === 0) throw new Error("Both outlines are empty.");
  return inOne / inEither;
}

/** How many pixels differ by more than `tolerance` in some channel. */
export function changedPixels(a: Picture, b: Picture, tolerance = 0): number {
  requireSameSize(a, b);
  let count = 0;
  for (let start = 0; start < a.data.length; start += 4) {
    let distance = 0;
    for (let index = start; index < start + 4; index++) {
      distance = Math.max(distance, Math.abs(a.data[index] - b.data[index]));
    }
    if (distance > tolerance) count++;
  }
  return count;
}

/** True if something is drawn, and none of it reaches the picture's edge. */
export const isWhole = ({ box, width, height }: Outline): boolean =>
  !!box && box.left > 0 && box.top > 0 && box.right < width - 1 && box.bottom < height - 1;

const rawOf = ({ width, height }: Picture): Raw => ({ width, height, channels: 4 });

/** Writes test-results/NAME.png, and gives its path. */
export async function savePicture(name: string, picture: Picture): Promise<string> {
  const path = join(TEST_RESULTS, `${name}.png`);
  await mkdir(dirname(path), { recursive: true });
  await sharp(picture.data, { raw: rawOf(picture) }).toFile(path);
  return path;
}

function labelImage(label: string, width: number): Buffer {
  const text = label.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${LABEL_HEIGHT}">
      <text x="2" y="12" font-family="sans-serif" font-size="11" fill="#fff">${text}</text></svg>`,
  );
}

/** Labelled pictures in a grid. */
export async function contactSheet(
  tiles: readonly Tile[],
  columns = Math.ceil(Math.sqrt(tiles.length)),
): Promise<Picture> {
  const cellWidth = Math.max(...tiles.map(({ picture }) => picture.width)) + GAP;
  const cellHeight = Math.max(...tiles.map(({ picture }) => picture.height)) + LABEL_HEIGHT;
  const width = cellWidth * columns;
  const height = cellHeight * Math.ceil(tiles.length / columns);
  const layers = tiles.flatMap(({ label, picture }, index) => {
    const left = (index % columns) * cellWidth;
    const top = Math.floor(index / columns) * cellHeight;
    return [
      { input: labelImage(label, cellWidth), left, top },
      { input: Buffer.from(picture.data), raw: rawOf(picture), left, top: top + LABEL_HEIGHT },
    ];
  });
  const sheet = sharp({ create: { width, height, channels: 4, background: "#333" } });
  return { width, height, data: await sheet.composite(layers).raw().toBuffer() };
}

/** Labelled pictures in one row. */
export const filmStrip = (tiles: readonly Tile[]): Promise<Picture> =>
  contactSheet(tiles, tiles.length);
