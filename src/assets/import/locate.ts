// Finds the file that a model names, among dropped files that are seldom laid out as it remembers.
import { findByEnding } from "../../formats/file-type.ts";
import { IMAGE_TYPES } from "../../formats/images/image-types.ts";
import { baseName, PATCH_SUFFIX, pathBeside } from "../io/paths.ts";
import { looseName } from "../store/store.ts";

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** Sites convert a texture and leave its old ending in the name, or drop it: skin.tga.png. */
const pictureStem = (path: string): string =>
  looseName(baseName(path)).replace(/(\.(png|jpe?g|webp|tga|tiff?|psd|bmp|dds))+$/, "");

const isPicture = (path: string): boolean => findByEnding(IMAGE_TYPES, path) !== undefined;

/**
 * A file picker loses folders, and Windows ignores case, so the bare name is the last resort. Only
 * a picture may be outside the model's folder, where the nearest one is taken.
 */
export function locate(
  files: ReadonlyMap<string, unknown>,
  model: string,
  relative: string,
): string | undefined {
  const path = pathBeside(model, relative);
  if (files.has(path)) return path;
  if (path.endsWith(PATCH_SUFFIX)) return undefined;
  const paths = [...files.keys()];
  const [loosePath, name, stem] = [looseName(path), looseName(baseName(path)), pictureStem(path)];
  const named = paths.filter((each) => looseName(baseName(each)) === name);
  const inside = named.filter((each) => each.startsWith(folderOf(model)));
  const own =
    named.find((each) => looseName(each) === loosePath) ??
    inside.find((each) => looseName(each).endsWith(`/${looseName(relative)}`)) ??
    inside[0];
  if (own !== undefined || stem === name) return own;

  const converted = paths.filter((each) => pictureStem(each) === stem);
  const pictures = [...named, ...converted].filter(isPicture);
  for (let folder = model; folder !== "";) {
    folder = folderOf(folder.slice(0, -1));
    // Another download in the same drop may have a picture of the same name.
    const isOthers = (each: string): boolean =>
      folder === "" && model.includes("/") && !/^(textures?\/)?[^/]*$/i.test(each);
    const found = pictures.find((each) => each.startsWith(folder) && !isOthers(each));
    if (found) return found;
  }
  return undefined;
}
