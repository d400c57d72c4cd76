import { readImageHeader } from "../../../formats/images/image-header.ts";
import { shrunkTo } from "../../../model/hdr-image.ts";
import { DEFAULT_TEXTURE } from "../../../model/material.ts";
import {
  isHdr,
  type ProceduralSky,
  SKY_FACES,
  type SkyImage,
  type SkyMap,
} from "../../../world/environment/sky-map.ts";
import type { Device } from "../device/device.ts";
import { FREE_UNITS, UNIT } from "../device/units.ts";
import type { Shader } from "../shaders/shader.ts";
import { PICTURE_SHADER, PREFILTER_SHADER, PROCEDURAL_SHADER } from "./shaders.ts";

// Sizes are the base 2 logarithm of a face's width.
const MIN_SIZE = 5;
const MAX_SIZE = 10;
const PROCEDURAL_SIZE = 8;
/** The sharpest reflection of a picture, and of a painted sky, which has no fine detail. */
const MIRROR_SIZE = 8;
const PROCEDURAL_MIRROR_SIZE = 6;
/** The last level of the light, which is also the diffuse irradiance. */
const ROUGHEST_SIZE = 3;
/** An HDR picture needs more, as most of its light may come from a few texels. */
const ROUGHEST_SAMPLES = { hdr: 1296, plain: 324 };
const MIN_SAMPLES = 8;

const widthOf = (image: SkyImage | null): number =>
  !image ? 0 : isHdr(image) ? image.width : readImageHeader(image.bytes)!.width;

/** Four faces span a panorama, but a face's pixels are widest apart at its middle. */
function sizeFor(pictures: readonly (SkyImage | null)[]): number {
  const width = Math.max(...pictures.map(widthOf)) / (pictures.length > 1 ? 1 : Math.PI);
  return Math.min(Math.max(Math.ceil(Math.log2(width)), MIN_SIZE), MAX_SIZE);
}

/** A sky as two cube maps: the one that shows, and its light, with a level for each roughness. */
export class SkyCubes {
  readonly background: WebGLTexture;
  readonly light: WebGLTexture;
  readonly lastLevel: number;
  readonly isHdr: boolean;
  private readonly framebuffer: WebGLFramebuffer;
  private readonly size: number;

  /** What making one needs. */
  static shadersFor = (sky: SkyMap): Shader[] => [
    sky.pictures ? PICTURE_SHADER : PROCEDURAL_SHADER,
    PREFILTER_SHADER,
  ];

  constructor(
    private readonly device: Device,
    readonly sky: SkyMap,
  ) {
    const { gl, state } = device;
    this.isHdr = sky.pictures?.some(isHdr) ?? false;
    this.size = sky.pictures ? sizeFor(sky.pictures) : PROCEDURAL_SIZE;
    const lightSize = sky.pictures ? MIRROR_SIZE : PROCEDURAL_MIRROR_SIZE;
    this.lastLevel = lightSize - ROUGHEST_SIZE;
    this.framebuffer = gl.createFramebuffer();
    this.light = this.createCube(lightSize, this.lastLevel + 1);
    this.background = this.createCube(this.size, this.size + 1);
    state.blend(false);
    if (sky.pictures) this.copy(sky.pictures);
    else this.paint(sky);
    this.bind(this.background);
    gl.generateMipmap(gl.TEXTURE_CUBE_MAP);
    this.prefilter(lightSize);
    gl.deleteFramebuffer(this.framebuffer);
  }

  /** Makes one of the two the `skyLight` of shaders. */
  bind(cube: WebGLTexture): void {
    const { gl, state } = this.device;
    state.editTexture(UNIT.skyLight, null);
    gl.bindTexture(gl.TEXTURE_CUBE_MAP, cube);
  }

  dispose(): void {
    this.device.gl.deleteTexture(this.background);
    this.device.gl.deleteTexture(this.light);
  }

  /** A GPU that cannot draw floats cuts an HDR picture off at white. */
  private createCube(size: number, levels: number): WebGLTexture {
    const { gl } = this.device;
    const inFloats =
      this.isHdr &&
      (gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float"));
    const cube = gl.createTexture();
    this.bind(cube);
    const format = inFloats ? gl.RGBA16F : gl.SRGB8_ALPHA8;
    gl.texStorage2D(gl.TEXTURE_CUBE_MAP, levels, format, 1 << size, 1 << size);
    gl.texParameteri(gl.TEXTURE_CUBE_MAP, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    return cube;
  }

  private copy(pictures: readonly (SkyImage | null)[]): void {
    const { gl, programs } = this.device;
    const isPanorama = pictures.length === 1;
    programs.use(PICTURE_SHADER, 0);
    gl.uniform1i(programs.locationOf("isPanorama"), Number(isPanorama));
    pictures.forEach((image, face) => {
      if (!image) return;
      const level = Math.log2(widthOf(image) / (isPanorama ? 4 : 1)) - this.size;
      const release = this.bindPicture(image, isPanorama, level > 0);
      gl.uniform1f(programs.locationOf("level"), level);
      this.drawFaces(this.background, this.size, 0, isPanorama ? undefined : face);
      release();
    });
  }

  /** Gives a function that frees the picture's texture, which is not read again. */
  private bindPicture(image: SkyImage, isPanorama: boolean, mipmaps: boolean): () => void {
    const { gl, state, textures, maxTextureSize } = this.device;
    const [unit] = FREE_UNITS;
    if (!isHdr(image)) {
      const wrapU = isPanorama ? "repeat" : "clamp";
      const use = { image: 0, colorSpace: "srgb", mipmaps, wrapU, wrapV: "clamp" } as const;
      textures.bind(unit, { ...DEFAULT_TEXTURE, ...use }, [image]);
      return () => textures.release(image);
    }
    const { width, height, texels } = shrunkTo(image, Math.min(maxTextureSize, 4 << MAX_SIZE));
    const texture = gl.createTexture();
    state.editTexture(unit, texture);
    state.bindSampler(unit, null);
    const packed = gl.UNSIGNED_INT_5_9_9_9_REV;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB9_E5, width, height, 0, gl.RGB, packed, texels);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, isPanorama ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return () => gl.deleteTexture(texture);
  }

  private paint(sky: ProceduralSky): void {
    const { gl, programs } = this.device;
    programs.use(PROCEDURAL_SHADER, 0);
    for (const name of ["top", "horizon", "bottom", "clouds"] as const)
      gl.uniform3fv(programs.locationOf(name), sky[name]);
    this.drawFaces(this.background, this.size, 0);
  }

  /** The levels are spaced as `environmentLight` reads them: most of them are nearly smooth. */
  private prefilter(lightSize: number): void {
    const { gl, programs } = this.device;
    programs.use(PREFILTER_SHADER, 0);
    gl.uniform1f(programs.locationOf("level"), this.size - Math.log2((4 * Math.PI) / 6) / 2);
    const most = this.isHdr ? ROUGHEST_SAMPLES.hdr : ROUGHEST_SAMPLES.plain;
    for (let level = 0; level <= this.lastLevel; level++) {
      const roughness = 1 - Math.sqrt(1 - level / this.lastLevel);
      gl.uniform1f(programs.locationOf("alpha"), Math.max(roughness ** 2, 5e-4));
      // Each level has a quarter of the texels of the one before, so it can afford more samples.
      const samples = level === 0 ? 1 : Math.max(most / 3 ** (this.lastLevel - level), MIN_SAMPLES);
      gl.uniform1f(programs.locationOf("samples"), samples);
      this.drawFaces(this.light, lightSize - level, level);
    }
  }

  private drawFaces(cube: WebGLTexture, size: number, level: number, only?: number): void {
    const { gl, state, programs } = this.device;
    state.bindTarget({ framebuffer: this.framebuffer, width: 1 << size, height: 1 << size });
    for (let face = 0; face < SKY_FACES.length; face++) {
      if (face !== (only ?? face)) continue;
      const target = gl.TEXTURE_CUBE_MAP_POSITIVE_X + face;
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, target, cube, level);
      gl.uniform1i(programs.locationOf("face"), face);
      state.coverTarget();
    }
  }
}
