import type { Asset, Follow } from "../../formats/asset.ts";
import type { Draft } from "../../model/draft.ts";
import type { Model } from "../../model/model.ts";
import { failure } from "./problems.ts";

/** What an edit works on. One that throws a `Failure` must not have changed the draft. */
export interface Editing {
  readonly draft: Draft;
  /** Starts from the patch that holds the edit. */
  readonly follow: Follow;
  /** Gives another model, with its own patch applied. */
  compile(asset: Asset): Promise<Model>;
  readonly where: { readonly patch: string; readonly edit: number; readonly op: string };
}

export type Kind = "node" | "mesh" | "material" | "clip";

export const listOf = (draft: Draft, kind: Kind): { name: string }[] =>
  ({ node: draft.nodes, mesh: draft.meshes, material: draft.materials, clip: draft.clips })[kind];

/** The position of `name` in `names`. Never by number: positions change with each export. */
export function positionIn(
  names: readonly string[],
  name: string,
  kind: string,
  { where }: Editing,
): number {
  const position = names.indexOf(name);
  if (position < 0) throw failure("patch-no-match", { ...where, kind, name, names });
  return position;
}

export const find = (editing: Editing, kind: Kind, name: string): number =>
  positionIn(
    listOf(editing.draft, kind).map((item) => item.name),
    name,
    kind,
    editing,
  );

/** For each position, where it is once the others are gone, or -1. */
export function positionsAfter(count: number, stays: (position: number) => boolean): number[] {
  let next = 0;
  return Array.from({ length: count }, (_, position) => (stays(position) ? next++ : -1));
}

export function requireFreeName({ draft, where }: Editing, kind: Kind, name: string): void {
  if (listOf(draft, kind).some((item) => item.name === name))
    throw failure("patch-name-taken", { ...where, name });
}

/**
 * Gives a file that the edit names to `read`. The edit is skipped if it is missing or `read`
 * throws.
 */
export async function needFile<Content>(
  { follow, where }: Editing,
  file: string,
  read: (asset: Asset) => Promise<Content>,
): Promise<Content> {
  const content = await follow("path", file)
    .then((asset) => asset && read(asset))
    .catch(() => undefined);
  if (content === undefined) throw failure("patch-unusable-file", { ...where, file });
  return content;
}
