import { memoize } from "../../core/memoize.ts";
import { Failure } from "../../core/problem.ts";
import type { Follow } from "../../formats/asset.ts";
import { checkLimit } from "../../formats/limits.ts";
import { allChannels } from "../../model/animated-properties.ts";
import { buildModel } from "../../model/build-model.ts";
import { type Draft, draftOf } from "../../model/draft.ts";
import type { Clip, Model } from "../../model/model.ts";
import { pathBeside } from "../io/paths.ts";
import { animate, borrow, cut, join, keepLeadIn, marker } from "./clip-edits.ts";
import type { Editing } from "./editing.ts";
import { humanoid } from "./humanoid-edit.ts";
import { dropUnusedImages, material, replaceMaterial, texture } from "./material-edits.ts";
import { encodingWarnings, parsePatch } from "./parse-patch.ts";
import { failure, warning } from "./problems.ts";
import type { Edit, EditOf, Patch } from "./schema.ts";
import { isShaderMistake, shader } from "./shader-edit.ts";
import { blend, link, state } from "./state-edits.ts";
import { hide, remove, rename } from "./structure-edits.ts";
import { transform } from "./transform-edit.ts";

/** Including a patch counts as an edit. */
const MAX_EDITS = 1000;

type Editor<Kind> = (editing: Editing, edit: Kind) => void | Promise<void>;

const EDITORS: { [Op in Edit["op"]]: Editor<EditOf<Op>> } = {
  remove,
  hide,
  rename,
  transform,
  material,
  replaceMaterial,
  texture,
  shader,
  cut,
  join,
  keepLeadIn,
  marker,
  humanoid,
  borrow,
  animate,
  blend,
  state,
  link,
};

/** Clips are replaced and never changed, so an edit counts only those that it made. */
const keyCountOf = memoize((clip: Clip) =>
  allChannels(clip).reduce((sum, { times }) => sum + times.length, 0),
);

class Patching {
  private readonly applied = new Set<string>();
  private edits = 0;

  constructor(
    private readonly draft: Draft,
    private readonly follow: Follow,
    private readonly compile: Editing["compile"],
  ) {}

  async apply({ include = [], edits = [] }: Patch, path: string): Promise<void> {
    const { draft, compile } = this;
    this.applied.add(path);
    this.edits += include.length + edits.length;
    if (this.edits > MAX_EDITS) throw failure("patch-too-large", { limit: MAX_EDITS });
    for (const file of include) await this.include(pathBeside(path, file), path);
    const follow: Follow = (kind, file) => this.follow(kind, pathBeside(path, file));
    for (const [position, edit] of edits.entries()) {
      const where = { patch: path, edit: position + 1, op: edit.op };
      try {
        await (EDITORS[edit.op] as Editor<Edit>)({ draft, follow, compile, where }, edit);
      } catch (error) {
        if (!(error instanceof Failure) || isShaderMistake(error)) throw error;
        draft.warnings.push({ code: error.code, values: error.values });
      }
      checkLimit(
        "keys",
        draft.clips.reduce((sum, clip) => sum + keyCountOf(clip), 0),
      );
    }
  }

  private async include(file: string, patch: string): Promise<void> {
    const { warnings } = this.draft;
    if (this.applied.has(file))
      return void warnings.push(warning("patch-include-loop", { patch, file }));
    const bytes = await this.follow("path", file)
      .then((asset) => asset?.bytes())
      .catch(() => undefined);
    if (!bytes) return void warnings.push(warning("patch-missing-include", { patch, file }));
    warnings.push(...encodingWarnings(bytes, file));
    await this.apply(parsePatch(bytes, file), file);
  }
}

/**
 * A changed copy of a model. Included patches apply first, then the edits in order. An edit that
 * does not fit becomes one of the model's warnings. `path` is the patch's file name, and `follow`
 * starts from its folder.
 */
export async function applyPatch(
  model: Model,
  patch: Patch,
  path: string,
  follow: Follow,
  compile: Editing["compile"],
): Promise<Model> {
  const draft = draftOf(model);
  await new Patching(draft, follow, compile).apply(patch, path);
  dropUnusedImages(draft);
  return buildModel(draft);
}
