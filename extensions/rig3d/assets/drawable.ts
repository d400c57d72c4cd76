import { version as dracoVersion } from "draco3dgltf/package.json";
import { compile } from "../../../src/assets/compile.ts";
import { ImageCache } from "../../../src/assets/image-cache.ts";
import type { Asset } from "../../../src/formats/asset.ts";
import type { ModelImage } from "../../../src/model/material.ts";
import type { MaterialShader } from "../../../src/model/material-shader.ts";
import type { Model } from "../../../src/model/model.ts";
import { decodeImage, forgetImage } from "../../../src/render/images.ts";
import { warning } from "../problems.ts";
import { IndexedDbDecodeCache } from "./decode-cache.ts";

const decodeCache = new IndexedDbDecodeCache(`draco-${dracoVersion}`);

/** The decoded pictures of models and of blocks. `release` frees one's texture in the renderer. */
export function createImageCache(release: (image: ModelImage) => void): ImageCache {
  return new ImageCache(
    (image) => decodeImage(image, Scratch.vm.renderer.gl),
    (image) => {
      release(image);
      forgetImage(image);
    },
  );
}

/**
 * Compiles a model and decodes its images. Whoever is last to use it releases them to `cache`.
 * `checkShader` throws for a shader that cannot be drawn.
 */
export async function compileDrawable(
  asset: Asset,
  cache: ImageCache,
  checkShader?: (shader: MaterialShader) => void,
): Promise<Model> {
  const model = await compile(asset, decodeCache);
  for (const { shader: use } of model.materials) if (use) checkShader?.(use.shader);
  const cached = model.images.map((image) => cache.acquire(image));
  const decoded = await Promise.all(cached.map((each) => each.decoded));
  const warnings = model.images.flatMap(({ name, uri }, position) =>
    decoded[position]
      ? []
      : [warning("image-not-decoded", { image: name || uri || `${position + 1}` })],
  );
  const images = cached.map(({ image }) => image);
  return { ...model, images, warnings: [...model.warnings, ...warnings] };
}
