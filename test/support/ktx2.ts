// KTX2 pictures, and squares that show them.
import { writeKtx2 } from "../../src/cli/pack/write-ktx2.ts";
import { GltfBuilder, type Json, rectangle } from "./gltf-builder.ts";
import { unlit } from "./trait-materials.ts";

/** Top left, top right, bottom left and bottom right. The grey shows a wrong colour space. */
export const KTX2_COLORS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [128, 128, 128],
];

/** Four coloured quarters, with all mip levels. With `cutOut`, the top right one is transparent. */
export function ktx2Quarters({ width = 32, height = 32, isUastc = false, cutOut = false } = {}) {
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    const quarter = Number(at % width >= width / 2) + 2 * Number(at >= (width * height) / 2);
    data.set([...KTX2_COLORS[quarter], cutOut && quarter === 1 ? 0 : 255], at * 4);
  }
  return writeKtx2({ width, height, data }, { isUastc, isSrgb: true });
}

/** A UASTC file with only its first levels. */
export function withLevels(uastc: Uint8Array, count: number): Uint8Array {
  const copy = uastc.slice();
  new DataView(copy.buffer).setUint32(40, count, true);
  return copy;
}

/** An unlit square that shows a picture: its bytes, or the address of a side file. */
export function pictureSquare(picture: Uint8Array | string, material: Json = {}, name = "Body") {
  const file = new GltfBuilder();
  const isKtx2 = typeof picture === "string" ? picture.endsWith(".ktx2") : picture[0] === 0xab;
  const source =
    typeof picture === "string"
      ? file.add("images", { uri: picture })
      : file.image(
          picture,
          isKtx2 ? "image/ktx2" : picture[0] === 0xff ? "image/jpeg" : "image/png",
        );
  if (isKtx2) file.use("KHR_texture_basisu", true);
  const fields = isKtx2 ? { extensions: { KHR_texture_basisu: { source } } } : { source };
  const sampler = file.add("samplers", { wrapS: 33071, wrapT: 33071 });
  const index = file.add("textures", { sampler, ...fields });
  const shown = unlit(file, [1, 1, 1, 1], { index }, material);
  file.node({ name, mesh: file.mesh(rectangle([-1, -1, 1, 1], 0, { material: shown })) });
  return file.glb();
}
