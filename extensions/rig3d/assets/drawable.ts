import { version as dracoVersion } from "draco3dgltf/package.json";
import { compile } from "../../../src/assets/compile.ts";
import type { Asset } from "../../../src/formats/asset.ts";
import type { ModelImage } from "../../../src/model/material.ts";
import type { Model } from "../../../src/model/model.ts";
import { decodeImage } from "../../../src/render/images.ts";
import { warning } from "../problems.ts";
import { IndexedDbDecodeCache } from "./decode-cache.ts";

const decodeCache = new IndexedDbDecodeCache(`draco-${dracoVersion}`);

/** Decodes an image no larger than the stage's GPU allows. Gives false for a broken one. */
export function decodeForStage(image: ModelImage): Promise<boolean> {
  const { gl } = Scratch.vm.renderer;
  return decodeImage(image, gl.getParameter(gl.MAX_TEXTURE_SIZE) as number);
}

/** Compiles a model and decodes its images. Whoever is last to use it calls `forgetImage`. */
export async function compileDrawable(asset: Asset): Promise<Model> {
  const model = await compile(asset, decodeCache);
  const decoded = await Promise.all(model.images.map(decodeForStage));
  const warnings = model.images.flatMap(({ name, uri }, position) =>
    decoded[position]
      ? []
      : [warning("image-not-decoded", { image: name || uri || `${position + 1}` })],
  );
  return warnings.length > 0 ? { ...model, warnings: [...model.warnings, ...warnings] } : model;
}
