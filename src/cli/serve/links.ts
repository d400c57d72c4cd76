// Files are read leniently, so that one with a fault is still served and the project can report it.
import { linkedPath } from "../../assets/io/paths.ts";
import { resourceTypeOf } from "../../assets/store/resource-types.ts";
import { Failure } from "../../core/problem.ts";
import type { Asset } from "../../formats/asset.ts";
import { endingOf } from "../../formats/file-type.ts";
import { identify } from "../../formats/sniff.ts";
import { jsonOf, listOf, recordOf, textsOf } from "../disk/file-json.ts";

/** What one file says about others. Paths are from the served folder, with "/". */
export interface Links {
  /** True for a model in the format that its name says. */
  readonly fitsEnding?: boolean;
  /** Buffers and images, which lead no further. */
  readonly data: readonly string[];
  readonly patches: readonly string[];
  readonly models: readonly string[];
}

const NONE: Links = { data: [], patches: [], models: [] };

export async function modelLinks(model: Asset): Promise<Links> {
  const bytes = await model.bytes();
  try {
    const { format, json } = identify(bytes);
    const uris = (await format.sideFiles?.({ bytes, follow: model.follow }, json)) ?? [];
    return {
      ...NONE,
      fitsEnding: format.endings.includes(endingOf(model.name)),
      data: uris.map((uri) => linkedPath(model.name, "uri", uri)),
    };
  } catch (error) {
    if (error instanceof Failure) return NONE;
    throw error;
  }
}

export async function patchLinks(patch: Asset): Promise<Links> {
  const { include, edits } = jsonOf(await patch.bytes());
  const paths = (targets: unknown[]): string[] =>
    textsOf(targets).map((target) => linkedPath(patch.name, "path", target));
  const inEdits = (key: string): string[] =>
    paths(listOf(edits).map((edit) => recordOf(edit)[key]));
  // A shader's value may be a picture. Other text names no file, and is never found.
  const values = listOf(edits).flatMap((edit) => Object.values(recordOf(recordOf(edit).values)));
  const data = [...inEdits("image"), ...inEdits("shader").filter(resourceTypeOf), ...paths(values)];
  return { data, patches: paths(listOf(include)), models: inEdits("file") };
}
