import {
  CORE_SLOTS,
  type Material,
  TEXTURE_SLOTS,
  type TextureSlot,
} from "../../../model/material.ts";
import { MATERIAL_TEXTURES, MTOON, type TextureRow } from "../../../model/material-properties.ts";
import { failure } from "../problems.ts";
import { DEBUG_FRAGMENT, DEBUG_VERTEX } from "../shaders/debug.ts";
import { PRELUDE } from "../shaders/frame.ts";
import { SKY_FRAGMENT, SKY_VERTEX } from "../shaders/sky.ts";
import { MODEL_FRAGMENT } from "../shaders/surface.ts";
import { MODEL_VERTEX } from "../shaders/vertex.ts";

/** A program is compiled for each combination that is used. Each is a `#define` of its name. */
export const FEATURE = {
  SHADED: 1,
  DEPTH: 2,
  OUTLINE: 4,
  MORPHS: 8,
  /** Textures besides the base colour. */
  MAPS: 16,
  /** May discard pixels, which costs many GPUs their early depth test. */
  CUTOUT: 32,
  SHADOWS: 64,
  PUNCTUAL_LIGHTS: 128,
  TOON: 256,
  GROUND: 512,
  SKY: 1024,
  DEBUG_LINES: 2048,
  /** Drawn behind all else, and never cut off for being too near or too far. */
  BEHIND: 4096,
  MTOON: 1 << 13,
  /** The outline that an MToon material asks for. `OUTLINE` is the effect for a whole scene. */
  MTOON_OUTLINE: 1 << 14,
  SHEEN: 1 << 15,
  SPECULAR_GLOSSINESS: 1 << 16,
  TRANSMISSION: 1 << 17,
  /** Each instance is drawn twice: its back faces, then its front faces. */
  BACK_THEN_FRONT: 1 << 18,
  /** Only those pixels of a transparent material that hide what is behind them. */
  OPAQUE_PIXELS: 1 << 19,
  /** With antialiasing, an edge pixel's UVs do not reach outside its triangle. */
  CENTROID: 1 << 20,
  /** The mesh is drawn several times for each actor, by consecutive palette bones. */
  COPIES: 1 << 21,
};

/** By texture unit. Every shader may have these. */
const SAMPLERS = [...CORE_SLOTS, "instances", "morphs", "shadowMap"];
const isOfMToon = (slot: TextureSlot): boolean =>
  (MATERIAL_TEXTURES[slot] as TextureRow).gltf.extension === MTOON;
/** Each slot's unit. No shader has both MToon's slots and the other extensions', so they share. */
export const SLOT_UNITS = TEXTURE_SLOTS.map((slot, index) => {
  if (index < CORE_SLOTS.length) return index;
  const earlier = TEXTURE_SLOTS.slice(CORE_SLOTS.length, index);
  return SAMPLERS.length + earlier.filter((each) => isOfMToon(each) === isOfMToon(slot)).length;
});
export const INSTANCES_UNIT = SAMPLERS.indexOf("instances");
export const MORPHS_UNIT = SAMPLERS.indexOf("morphs");
export const SHADOW_UNIT = SAMPLERS.indexOf("shadowMap");

export interface Program {
  readonly handle: WebGLProgram;
  readonly materialLocation: WebGLUniformLocation | null;
  readonly firstEntryLocation: WebGLUniformLocation | null;
  readonly copiesLocation: WebGLUniformLocation | null;
  /** What its uniforms hold now. */
  material: Material | null;
  variation: number;
  firstEntry: number;
}

function sourcesFor(features: number): string[] {
  if (features === FEATURE.SKY) return [SKY_VERTEX, SKY_FRAGMENT];
  if (features === FEATURE.DEBUG_LINES) return [DEBUG_VERTEX, DEBUG_FRAGMENT];
  return [MODEL_VERTEX, MODEL_FRAGMENT];
}

export class Programs {
  private readonly started = new Map<number, WebGLProgram>();
  private readonly compiled = new Map<number, Program | Error>();
  private current: Program | null = null;

  constructor(private readonly gl: WebGL2RenderingContext) {}

  use(features: number): Program {
    let program = this.compiled.get(features);
    if (!program) this.compiled.set(features, (program = this.compile(features)));
    if (program instanceof Error) throw program;
    if (program !== this.current) this.gl.useProgram(program.handle);
    return (this.current = program);
  }

  /** Starts compiling, and does not wait for the driver. */
  start(features: number): WebGLProgram {
    const { gl } = this;
    let handle = this.started.get(features);
    if (handle) return handle;
    this.started.set(features, (handle = gl.createProgram()));
    const defines = Object.entries(FEATURE)
      .map(([name, bit]) => (features & bit ? `#define ${name}\n` : ""))
      .join("");
    for (const [stage, source] of sourcesFor(features).entries()) {
      const shader = gl.createShader(stage === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
      gl.shaderSource(shader, `#version 300 es\n${defines}${PRELUDE}${source}`);
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
    }
    gl.linkProgram(handle);
    return handle;
  }

  private compile(features: number): Program | Error {
    const { gl } = this;
    const handle = this.start(features);
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = gl.getAttachedShaders(handle)!.map((shader) => gl.getShaderInfoLog(shader));
      const [detail] = [...logs, gl.getProgramInfoLog(handle)].join("").split("\n");
      return failure("shader-refused", { detail });
    }
    gl.useProgram(handle);
    const setUnit = (name: string, unit: number): void =>
      gl.uniform1i(gl.getUniformLocation(handle, name), unit);
    SAMPLERS.forEach(setUnit);
    TEXTURE_SLOTS.forEach((slot, index) => setUnit(slot, SLOT_UNITS[index]));
    return {
      handle,
      materialLocation: gl.getUniformLocation(handle, "material"),
      firstEntryLocation: gl.getUniformLocation(handle, "firstEntry"),
      copiesLocation: features & FEATURE.COPIES ? gl.getUniformLocation(handle, "copies") : null,
      material: null,
      variation: 0,
      firstEntry: 0,
    };
  }
}
