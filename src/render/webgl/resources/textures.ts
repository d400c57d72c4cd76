import type { ModelImage, Texture } from "../../../model/material.ts";
import { bitmapOf } from "../../images.ts";
import type { State } from "../device/state.ts";

const WRAPS = ["repeat", "clamp", "mirror"];

interface Uploaded {
  readonly handle: WebGLTexture;
  hasMipmaps: boolean;
}

/** Images are decoded for the stage's GPU, which on a laptop with two need not be this one. */
function fitted(bitmap: ImageBitmap, maxTextureSize: number): ImageBitmap | HTMLCanvasElement {
  if (Math.max(bitmap.width, bitmap.height) <= maxTextureSize) return bitmap;
  const canvas = document.createElement("canvas");
  canvas.width = Math.min(bitmap.width, maxTextureSize);
  canvas.height = Math.min(bitmap.height, maxTextureSize);
  canvas.getContext("2d")!.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** Uploads each image when it is first drawn. */
export class Textures {
  private readonly uploaded = {
    srgb: new Map<ModelImage, Uploaded>(),
    linear: new Map<ModelImage, Uploaded>(),
  };
  private readonly samplers = new Map<number, WebGLSampler>();
  private readonly white: WebGLTexture;

  constructor(
    private readonly state: State,
    private readonly maxTextureSize: number,
  ) {
    const { gl } = state;
    this.white = gl.createTexture();
    state.editTexture(0, this.white);
    const pixel = Uint8Array.of(255, 255, 255, 255);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  }

  /** Binds white, and gives false, if there is no picture. */
  bind(unit: number, texture: Texture | undefined, images: readonly ModelImage[]): boolean {
    const { state } = this;
    const image = texture && texture.image >= 0 ? images[texture.image] : undefined;
    const uploaded = image && this.upload(unit, image, texture!.colorSpace);
    state.bindTexture(unit, uploaded?.handle ?? this.white);
    if (!texture || !uploaded) return false;
    if (texture.mipmaps && !uploaded.hasMipmaps) {
      state.editTexture(unit, uploaded.handle);
      state.gl.generateMipmap(state.gl.TEXTURE_2D);
      state.gl.flush();
      uploaded.hasMipmaps = true;
    }
    state.bindSampler(unit, this.samplerFor(texture));
    return true;
  }

  release(image: ModelImage): void {
    for (const byImage of Object.values(this.uploaded)) {
      this.state.gl.deleteTexture(byImage.get(image)?.handle ?? null);
      byImage.delete(image);
    }
  }

  private upload(
    unit: number,
    image: ModelImage,
    space: Texture["colorSpace"],
  ): Uploaded | undefined {
    const known = this.uploaded[space].get(image);
    const bitmap = known ? undefined : bitmapOf(image);
    if (!bitmap) return known;
    const { gl } = this.state;
    const uploaded = { handle: gl.createTexture(), hasMipmaps: false };
    this.state.editTexture(unit, uploaded.handle);
    const format = space === "srgb" ? gl.SRGB8_ALPHA8 : gl.RGBA8;
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      format,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      fitted(bitmap, this.maxTextureSize),
    );
    this.uploaded[space].set(image, uploaded);
    return uploaded;
  }

  private samplerFor({
    filter,
    shrinkFilter = filter,
    mipmaps,
    wrapU,
    wrapV,
  }: Texture): WebGLSampler {
    const { gl } = this.state;
    const magNearest = filter === "nearest";
    const minNearest = shrinkFilter === "nearest";
    const u = WRAPS.indexOf(wrapU);
    const v = WRAPS.indexOf(wrapV);
    const key = (u * 3 + v) * 8 + Number(minNearest) * 4 + Number(magNearest) * 2 + Number(mipmaps);
    let sampler = this.samplers.get(key);
    if (sampler) return sampler;
    this.samplers.set(key, (sampler = gl.createSampler()));
    const wraps = [gl.REPEAT, gl.CLAMP_TO_EDGE, gl.MIRRORED_REPEAT];
    const minFilter = minNearest ? gl.NEAREST : gl.LINEAR;
    const mipmapFilter = minNearest ? gl.NEAREST_MIPMAP_LINEAR : gl.LINEAR_MIPMAP_LINEAR;
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, magNearest ? gl.NEAREST : gl.LINEAR);
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, mipmaps ? mipmapFilter : minFilter);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, wraps[u]);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, wraps[v]);
    return sampler;
  }
}
