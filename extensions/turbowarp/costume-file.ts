import { isSupported, unsupported } from "./feature-check.ts";
import { COSTUME_PIXELS } from "./features.ts";

/** The pixels that the stage keeps for "touching" blocks. */
interface CostumeSkin {
  updateSilhouette(scale: [number, number]): void;
  _silhouette: {
    unlazy(): void;
    _width: number;
    _height: number;
    _colorData: ImageDataArray | null;
  };
  /** Only on vector costumes, which load in the background. */
  _svgImage?: HTMLImageElement;
}

interface SkinTable {
  readonly exports: { SVGSkin: new () => object };
  readonly _allSkins: CostumeSkin[];
}

/** In percent. A vector costume gets as many pixels as a bitmap one has. */
const SHARPNESS = 200;

function skinOf({ skinId }: VM.Costume): CostumeSkin {
  if (!isSupported(COSTUME_PIXELS)) throw unsupported(COSTUME_PIXELS);
  const { exports, _allSkins } = Scratch.vm.renderer as unknown as SkinTable;
  const skin = _allSkins[skinId];
  const vectorSkin = skin instanceof exports.SVGSkin ? skin : undefined;
  if (
    isSupported(COSTUME_PIXELS, "skin", skin) &&
    isSupported(COSTUME_PIXELS, "vectorSkin", vectorSkin)
  )
    return skin;
  throw unsupported(COSTUME_PIXELS);
}

/**
 * A costume as a PNG file, or no bytes for an empty one. It is read from the stage's renderer,
 * because a packaged project drops its costumes' files.
 */
export async function costumeFile(costume: VM.Costume): Promise<Uint8Array> {
  const skin = skinOf(costume);
  if (skin._svgImage && !skin._svgImage.complete) {
    await new Promise((resolve) => {
      for (const event of ["load", "error"])
        skin._svgImage!.addEventListener(event, resolve, { once: true });
    });
  }
  skin.updateSilhouette([SHARPNESS, SHARPNESS]);
  skin._silhouette.unlazy();
  const { _width: width, _height: height, _colorData: pixels } = skin._silhouette;
  if (!pixels?.length) return new Uint8Array(0);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")!.putImageData(new ImageData(pixels, width, height), 0, 0);
  const file = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  return new Uint8Array((await file?.arrayBuffer()) ?? []);
}
