import { TimeSlices } from "../core/time-slices.ts";
import type { Asset, Follow } from "../formats/asset.ts";
import type { ModelFile } from "../formats/model-file.ts";
import { readModel } from "../formats/read-model.ts";
import { readableUri } from "../formats/side-files.ts";
import type { Model } from "../model/model.ts";
import { baseName } from "./io/paths.ts";
import { applyPatch } from "./patch/apply-patch.ts";
import { hasPackedIn } from "./patch/packed-patch.ts";
import { encodingWarnings, parsePatch } from "./patch/parse-patch.ts";
import { warning } from "./problems.ts";

/** A server can make up new files to borrow from without end. */
const MAX_MODELS = 200;

type Options = Pick<ModelFile, "decodeCache" | "onMaterials" | "slices">;

/** `known` holds the models met so far: unpatched while their own patches are being applied. */
async function compileAmong(
  asset: Asset,
  known: Map<string, Model>,
  { decodeCache, onMaterials, slices = new TimeSlices() }: Options,
): Promise<Model> {
  const patchFile = await asset.follow?.("patch", "");
  await slices.yieldIfDue();
  const bytes = await asset.bytes();
  await slices.yieldIfDue();
  const file = { bytes, follow: asset.follow, decodeCache, slices };
  // A patch may replace the pictures, or shrink them.
  if (!patchFile) return readModel({ ...file, onMaterials });
  const original = await readModel(file);
  await slices.yieldIfDue();
  known.set(asset.name, original);
  const name = baseName(readableUri(patchFile.name));
  const patch = await patchFile.bytes();
  if (await hasPackedIn(bytes, patch)) {
    const skipped = warning("patch-already-packed", { path: name });
    return { ...original, warnings: [...original.warnings, skipped] };
  }
  const follow: Follow = async (link, path) =>
    known.size < MAX_MODELS ? patchFile.follow?.(link, path) : undefined;
  const warnings = [...original.warnings, ...encodingWarnings(patch, name)];
  return applyPatch(
    { ...original, warnings },
    parsePatch(patch, name),
    name,
    follow,
    async (lender) => {
      const model =
        known.get(lender.name) ?? (await compileAmong(lender, known, { decodeCache, slices }));
      known.set(lender.name, model);
      return model;
    },
  );
}

/** Reads a model and applies its patch. A model that it borrows from has its own patch applied. */
export const compile = (asset: Asset, options: Options = {}): Promise<Model> =>
  compileAmong(asset, new Map(), options);
