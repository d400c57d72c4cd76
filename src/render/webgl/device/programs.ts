import { type Material, TEXTURE_SLOTS } from "../../../model/material.ts";
import { failure } from "../problems.ts";
import { PRELUDE } from "../shaders/frame.ts";
import type { Shader } from "../shaders/shader.ts";
import { SAMPLER_UNITS, SLOT_UNITS, UNIT } from "./units.ts";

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
  /** The ambient light comes from a sky map. */
  SKY_LIGHT: 1024,
  /** The exposure or the tone mapping is not the default. */
  GRADED: 2048,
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
  /** Also writes what is bright enough to glow, to a second attachment. */
  BLOOM: 1 << 22,
  /** Adds its light to what is behind it. */
  ADDITIVE: 1 << 23,
  /** The punctual lights are in the light table, and not in uniforms. */
  CLUSTERED_LIGHTS: 1 << 24,
  // The rest are shortcuts: each leaves out work that would change nothing in a draw call.
  /** One bone moves each vertex. */
  RIGID: 1 << 25,
  /** No vertex colours, and no tint. */
  UNCOLORED: 1 << 26,
  /** Nothing is mirrored or faded. */
  UNFLIPPED: 1 << 27,
  /** A lit material that neither glows nor blends, on triangles that have normals, with UVs as the file has them. */
  PLAIN: 1 << 28,
  UNTEXTURED: 1 << 29,
  UNFOGGED: 1 << 30,
};

/** A program that differs only in these can stand in for one that is still compiling. */
const MAY_DIFFER = FEATURE.PUNCTUAL_LIGHTS | FEATURE.TOON | FEATURE.GRADED;
/** It may lack these too, but not add them, as their textures would be out of date. */
const MAY_LACK = FEATURE.SHADOWS | FEATURE.SKY_LIGHT | FEATURE.CLUSTERED_LIGHTS;
/** The passes that a picture can do without for a moment. */
const MAY_BE_LATE = FEATURE.DEPTH | FEATURE.OUTLINE | FEATURE.MTOON_OUTLINE;

/** Draws nothing, into any target. */
const BLANK_SHADER: Shader = {
  vertex: "void main() { gl_Position = vec4(2, 2, 2, 1); gl_PointSize = 1.; }",
  fragment: "out vec4 pixels[2]; void main() { pixels[0] = pixels[1] = vec4(0); }",
};

const countBits = (bits: number): number => (bits ? 1 + countBits(bits & (bits - 1)) : 0);

/** A picture is `similar` if it has an earlier look, and `partial` if it is not fit to be shown. */
export type Completeness = "complete" | "similar" | "partial";

export interface Program {
  readonly handle: WebGLProgram;
  readonly locations: Map<string, WebGLUniformLocation | null>;
  readonly materialLocation: WebGLUniformLocation | null;
  readonly firstEntryLocation: WebGLUniformLocation | null;
  readonly copiesLocation: WebGLUniformLocation | null;
  /** What its uniforms hold now. */
  material: Material | null;
  variation: number;
  firstEntry: number;
}

/** A shader's programs, by their features. */
interface Variants {
  readonly started: Map<number, WebGLProgram>;
  readonly compiled: Map<number, Program | Error>;
}

export class Programs {
  /** If not, `use` may give another program than was asked for, and lowers `completeness`. */
  waits = true;
  completeness: Completeness = "complete";
  /** The programs of a shader that nothing uses any more are collected with it. */
  private readonly variants = new WeakMap<Shader, Variants>();
  private current: Program | null = null;

  /** Those that a picture has had to do without. */
  private readonly awaited = new Set<WebGLProgram>();
  private readonly parallel: KHR_parallel_shader_compile | null;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.parallel = gl.getExtension("KHR_parallel_shader_compile");
    if (this.parallel) this.start(BLANK_SHADER, 0);
  }

  /** Whether a program that a picture did without is still not ready. */
  get isCompiling(): boolean {
    for (const handle of this.awaited) if (this.isReady(handle)) this.awaited.delete(handle);
    return this.awaited.size > 0;
  }

  use(shader: Shader, features: number): Program {
    const program =
      this.variantsOf(shader).compiled.get(features) ??
      (this.waits || this.isReady(this.start(shader, features))
        ? this.finish(shader, features)
        : this.standInFor(shader, features));
    if (program instanceof Error) throw program;
    if (program !== this.current) this.gl.useProgram(program.handle);
    return (this.current = program);
  }

  /**
   * Whether a program that only saves time can be used without a wait. The first call starts to
   * compile it. The general one comes first, so that it is there when a shortcut stops being right.
   */
  offers(shader: Shader, general: number, faster: number): boolean {
    const { started, compiled } = this.variantsOf(shader);
    if (compiled.has(faster)) return true;
    const handle = started.get(faster);
    if (!handle && compiled.has(general)) this.start(shader, faster);
    return handle !== undefined && this.isReady(handle);
  }

  /** Starts shaders that have no features. Unless all are ready, the picture is `partial`. */
  areReady(shaders: readonly Shader[]): boolean {
    const late = shaders.map((each) => this.start(each, 0)).filter((each) => !this.isReady(each));
    for (const handle of late) this.awaited.add(handle);
    if (late.length > 0) this.completeness = "partial";
    return late.length === 0;
  }

  /** Where a uniform of the program in use is. */
  locationOf(name: string): WebGLUniformLocation | null {
    const { handle, locations } = this.current!;
    if (!locations.has(name)) locations.set(name, this.gl.getUniformLocation(handle, name));
    return locations.get(name)!;
  }

  /** Starts compiling, and does not wait for the driver. */
  start(shader: Shader, features: number): WebGLProgram {
    const { gl } = this;
    const { started } = this.variantsOf(shader);
    let handle = started.get(features);
    if (handle) return handle;
    started.set(features, (handle = gl.createProgram()));
    const defines = Object.entries(FEATURE)
      .map(([name, bit]) => (features & bit ? `#define ${name}\n` : ""))
      .join("");
    for (const [stage, source] of [shader.vertex, shader.fragment].entries()) {
      const part = gl.createShader(stage === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
      gl.shaderSource(part, `#version 300 es\n${defines}${PRELUDE}${source}`);
      gl.compileShader(part);
      gl.attachShader(handle, part);
    }
    gl.linkProgram(handle);
    return handle;
  }

  /** Where the browser cannot tell, the only way to find out is to wait. */
  private isReady(handle: WebGLProgram): boolean {
    const { gl, parallel } = this;
    return !parallel || gl.getProgramParameter(handle, parallel.COMPLETION_STATUS_KHR) !== false;
  }

  private standInFor(shader: Shader, features: number): Program | Error {
    this.awaited.add(this.start(shader, features));
    let nearest: Program | undefined;
    let least = Infinity;
    for (const [known, program] of this.variantsOf(shader).compiled) {
      const differences = known ^ features;
      if (program instanceof Error || differences & ~(MAY_DIFFER | (features & MAY_LACK))) continue;
      if (countBits(differences) >= least) continue;
      least = countBits(differences);
      nearest = program;
    }
    if (!nearest && !shader.mayBeLate && !(features & MAY_BE_LATE)) this.completeness = "partial";
    else if (this.completeness === "complete") this.completeness = "similar";
    return nearest ?? this.finish(BLANK_SHADER, 0);
  }

  /** Waits for the driver, the first time. */
  private finish(shader: Shader, features: number): Program | Error {
    const { compiled } = this.variantsOf(shader);
    if (!compiled.has(features)) compiled.set(features, this.compile(shader, features));
    return compiled.get(features)!;
  }

  private variantsOf(shader: Shader): Variants {
    let variants = this.variants.get(shader);
    if (!variants)
      this.variants.set(shader, (variants = { started: new Map(), compiled: new Map() }));
    return variants;
  }

  private compile(shader: Shader, features: number): Program | Error {
    const { gl } = this;
    const handle = this.start(shader, features);
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = gl.getAttachedShaders(handle)!.map((part) => gl.getShaderInfoLog(part));
      const log = [...logs, gl.getProgramInfoLog(handle)].join("");
      return shader.refusal?.(log) ?? failure("shader-refused", { detail: log.split("\n")[0] });
    }
    gl.useProgram(handle);
    const setUnit = (name: string, unit: number): void =>
      gl.uniform1i(gl.getUniformLocation(handle, name), unit);
    for (const [name, unit] of Object.entries(UNIT)) setUnit(name, unit);
    shader.samplers?.forEach((name, index) => setUnit(name, SAMPLER_UNITS[index]));
    TEXTURE_SLOTS.forEach((slot, index) => setUnit(slot, SLOT_UNITS[index]));
    return {
      handle,
      locations: new Map(),
      materialLocation: gl.getUniformLocation(handle, "material"),
      firstEntryLocation: gl.getUniformLocation(handle, "firstEntry"),
      copiesLocation: features & FEATURE.COPIES ? gl.getUniformLocation(handle, "copies") : null,
      material: null,
      variation: 0,
      firstEntry: 0,
    };
  }
}
