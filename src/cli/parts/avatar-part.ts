// avatar.json holds a VRM's own JSON, with names where VRM has the index of a node, mesh or material.
import * as v from "valibot";
import { isRecord } from "../../core/records.ts";
import { withAvatar } from "../../formats/vrm/read-avatar.ts";
import type { Avatar } from "../../model/avatar.ts";
import { type Draft, draftOf } from "../../model/draft.ts";
import type { Model } from "../../model/model.ts";
import { type VrmJson, vrmJsonOf } from "../pack/vrm-json.ts";
import { addVrm } from "../pack/write-vrm.ts";
import { finderOf, type PartFolder } from "./part-folder.ts";

type List = "nodes" | "meshes" | "materials";

/** The list that each key's indices point into. */
const LISTS = new Map<string, List>([
  ...["node", "source", "center", "firstPersonBone", "bones", "children"].map(
    (key): [string, List] => [key, "nodes"],
  ),
  ["mesh", "meshes"],
  ["material", "materials"],
]);
/** VRM has no index any deeper than this. */
const MAX_DEPTH = 10;

const record = v.record(v.string(), v.unknown());
const avatarSchema = v.strictObject({
  extensions: record,
  nodes: v.array(
    v.strictObject({
      node: v.string(),
      extensions: v.optional(record),
      children: v.optional(v.array(v.string())),
    }),
  ),
});

type Convert = (reference: unknown, list: List, key: string) => unknown;

function withReferences(
  value: unknown,
  convert: Convert,
  path: string[] = [],
  list?: List,
): unknown {
  const isMeta = path.length === 3 && path[2] === "meta";
  if (isMeta || path.length > MAX_DEPTH) return value;
  if (Array.isArray(value))
    return value.map((item, at) => withReferences(item, convert, [...path, `${at}`], list));
  if (!isRecord(value)) return list ? convert(value, list, path.join(".")) : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      withReferences(item, convert, [...path, key], LISTS.get(key)),
    ]),
  );
}

export const avatarPartOf = (avatar: Avatar, draft: Draft): unknown =>
  withReferences(vrmJsonOf(avatar, draft), (index, list) => draft[list][index as number]?.name);

/** Adds the avatar in a folder's file to the model that was read from the rest of the folder. */
export async function withAvatarPart(
  model: Model,
  folder: PartFolder,
  path: string,
): Promise<Model> {
  const draft = draftOf(model);
  const finder = (list: List): ReturnType<typeof finderOf> =>
    finderOf(draft[list], { path, key: list });
  const finders = {
    nodes: finder("nodes"),
    meshes: finder("meshes"),
    materials: finder("materials"),
  };
  const vrm = withReferences(await folder.json(path, avatarSchema), (name, list, key) =>
    typeof name === "string" ? finders[list](name, { path, key }) : name,
  );
  const nodes = draft.nodes.map(() => ({ children: [] as number[] }));
  draft.nodes.forEach(({ parent }, node) => nodes[parent]?.children.push(node));
  const json = { nodes };
  addVrm(json, vrm as VrmJson);
  return withAvatar(model, json);
}
