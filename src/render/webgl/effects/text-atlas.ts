import type { State } from "../device/state.ts";
import { FREE_UNITS } from "../device/units.ts";
import { withPremultiplied } from "./picture-textures.ts";

/** The largest texture that WebGL2 promises. */
export const ATLAS_SIZE = 2048;
export const ATLAS_UNIT = FREE_UNITS[1];
/** Text is painted with 2 ** (tier / 2) pixels to an em. */
export const [MIN_TIER, MAX_TIER] = [6, 16];
// In ems: the room beside a run, the height of its cell, and the width of its outline.
export const PADDING = 0.2;
export const LINE_HEIGHT = 1.5;
const OUTLINE = 0.08;
const MEASURING_PIXELS = 64;

const fontOf = (pixels: number): string => `bold ${pixels}px sans-serif`;

/** Where a run is painted, in texels. */
export interface Cell {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface TextRun {
  readonly text: string;
  /** In ems. */
  readonly advance: number;
  /** By colour and tier. */
  readonly cells: Map<number, Cell>;
}

interface Shelf {
  x: number;
  readonly y: number;
}

/**
 * One texture with each run of text, at about the size that it has on the screen. So text is sharp
 * at any distance, and all labels share a draw call. The browser shapes it, in any script.
 */
export class TextAtlas {
  readonly texture: WebGLTexture;
  private readonly painter = document.createElement("canvas").getContext("2d")!;
  private readonly runs = new Map<string, TextRun>();
  /** The shelf that is being filled, for each height. */
  private readonly shelves = new Map<number, Shelf>();
  private top = 0;

  constructor(private readonly state: State) {
    const { gl } = state;
    this.texture = gl.createTexture();
    state.editTexture(ATLAS_UNIT, this.texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, ATLAS_SIZE, ATLAS_SIZE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  }

  runOf(text: string): TextRun {
    let run = this.runs.get(text);
    if (!run) {
      this.painter.font = fontOf(MEASURING_PIXELS);
      const advance = this.painter.measureText(text).width / MEASURING_PIXELS;
      this.runs.set(text, (run = { text, advance, cells: new Map() }));
    }
    return run;
  }

  /** Undefined if the atlas is full. */
  cellOf(run: TextRun, color: number, tier: number): Cell | undefined {
    const key = color * (MAX_TIER + 1) + tier;
    let cell = run.cells.get(key);
    if (cell) return cell;
    const pixels = 2 ** (tier / 2);
    const width = Math.min(Math.ceil((run.advance + 2 * PADDING) * pixels), ATLAS_SIZE);
    cell = this.reserve(width, Math.ceil(LINE_HEIGHT * pixels));
    if (!cell) return undefined;
    this.paint(run, color, cell);
    run.cells.set(key, cell);
    return cell;
  }

  clear(): void {
    this.runs.clear();
    this.shelves.clear();
    this.top = 0;
  }

  private reserve(width: number, height: number): Cell | undefined {
    let shelf = this.shelves.get(height);
    if (!shelf || shelf.x + width > ATLAS_SIZE) {
      if (this.top + height > ATLAS_SIZE) return undefined;
      this.shelves.set(height, (shelf = { x: 0, y: this.top }));
      this.top += height;
    }
    shelf.x += width;
    return { x: shelf.x - width, y: shelf.y, width, height };
  }

  /** An outline of the opposite lightness keeps the text readable on anything. */
  private paint({ text, advance }: TextRun, color: number, { x, y, width, height }: Cell): void {
    const { painter, state } = this;
    const em = MEASURING_PIXELS;
    Object.assign(painter.canvas, { width, height });
    painter.scale(width / ((advance + 2 * PADDING) * em), height / (LINE_HEIGHT * em));
    const lightness = 2 * (color >> 16) + 5 * ((color >> 8) & 255) + (color & 255);
    Object.assign(painter, {
      font: fontOf(em),
      lineJoin: "round",
      lineWidth: 2 * OUTLINE * em,
      strokeStyle: lightness > 400 ? "#181820" : "#ffffff",
      fillStyle: `#${color.toString(16).padStart(6, "0")}`,
    });
    painter.strokeText(text, PADDING * em, 1.1 * em);
    painter.fillText(text, PADDING * em, 1.1 * em);
    const { gl } = state;
    state.editTexture(ATLAS_UNIT, this.texture);
    withPremultiplied(gl, () =>
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, painter.canvas),
    );
  }
}
