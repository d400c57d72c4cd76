import { HUMAN_BONES, type HumanBones } from "../../model/avatar.ts";
import type { Entry } from "../gltf/container/entry.ts";
import type { AvatarSource } from "./avatar-source.ts";

type Row = readonly [bone: string, node: number];

/** Until 1.0, a thumb's bones were named like a finger's. */
const newThumb = (bone: string): string =>
  bone.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");

/** The first row for a bone or for a node counts. Names that VRM does not define are passed over. */
function tableOf(rows: readonly Row[], hasOldThumbs: boolean): HumanBones {
  const table = new Map<string, number>();
  for (const [name, node] of rows) {
    const bone = hasOldThumbs ? newThumb(name) : name;
    const isNew = !table.has(bone) && ![...table.values()].includes(node);
    if (isNew && node >= 0 && HUMAN_BONES.some((each) => each === bone)) table.set(bone, node);
  }
  return Object.fromEntries(table);
}

export function readBones0(source: AvatarSource, humanoid: Entry): HumanBones {
  const rows = source.list(humanoid, "humanBones", (entry): Row[] => [
    [
      typeof entry.json.bone === "string" ? entry.json.bone : "",
      source.optionalNode(entry, "node"),
    ],
  ]);
  return tableOf(rows, true);
}

/** Drafts of 1.0 still had the old thumbs. */
export function readBones1(source: AvatarSource, humanoid: Entry): HumanBones {
  const rows = source.named(humanoid, "humanBones", (entry, bone): Row => [
    bone,
    source.optionalNode(entry, "node"),
  ]);
  return tableOf(
    rows,
    rows.some(([bone]) => bone.endsWith("ThumbIntermediate")),
  );
}
