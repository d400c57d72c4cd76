import type { Asset } from "../../formats/asset.ts";
import { folderAsset } from "../io/folder-asset.ts";
import { failure } from "../problems.ts";
import { bytesOf, type FileKind, kindOf } from "../store/store.ts";
import { withSideFiles } from "../store/stored-file.ts";
import { type Imported, importFiles } from "./import-files.ts";

/** The one model in a zip, which leads to its side files and its patch as one in a folder does. */
export async function zippedModel(name: string, zip: Uint8Array): Promise<Asset> {
  const tree = new Map([[name, new Blob([zip as BlobPart])]]);
  const { groups, refused } = await importFiles(tree, () => {});
  if (refused.length > 0) throw refused[0].error;
  const ofKind = (kind: FileKind): Imported["groups"] =>
    groups.filter(([file]) => kindOf(file) === kind);
  const models = ofKind("model").length > 0 ? ofKind("model") : ofKind("animation");
  if (models.length === 0) throw failure("no-model-among-files");
  if (models.length > 1)
    throw failure("zip-has-several-models", { name, names: models.map(([file]) => file.name) });
  const files = new Map(models[0].flatMap(withSideFiles).map((file) => [file.name, file]));
  return folderAsset(models[0][0].name, async (path) => {
    const file = files.get(path);
    return file && bytesOf(file);
  });
}
