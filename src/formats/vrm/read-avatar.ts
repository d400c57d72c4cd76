import { type Avatar, EMPTY_AVATAR } from "../../model/avatar.ts";
import { withExpressionProperties } from "../../model/expression-properties.ts";
import type { Model } from "../../model/model.ts";
import { Entry } from "../gltf/container/entry.ts";
import { warning } from "../problems.ts";
import { Repairs } from "../repairs.ts";
import { AvatarSource } from "./avatar-source.ts";
import { readConstraints } from "./constraints.ts";
import { readExpressions0, readExpressions1, withUniqueNames } from "./expressions.ts";
import { readBones0, readBones1 } from "./humanoid.ts";
import { readLookAt0, readLookAt1 } from "./look-at.ts";
import { readMeta0, readMeta1 } from "./meta.ts";
import { readSprings0, readSprings1 } from "./springs.ts";

/** Reads one object of the VRM data into some fields of an avatar. */
type Section = (own: Entry, source: AvatarSource, root: Entry) => Partial<Avatar>;

/** The children of a node, in the order of the file's list. */
function childrenIn(root: Entry, source: AvatarSource): (node: number) => number[] {
  const { inFileOrder, filePositions, parents } = source.model.nodes;
  const entries = root.children("nodes");
  return (node) => {
    const entry = entries[filePositions[node]];
    // The reader makes some nodes of its own, which the file does not list.
    const listed = entry ? source.indices(entry, "children", entries.length) : [];
    return listed.map((at) => inFileOrder[at]).filter((child) => parents[child] === node);
  };
}

const VRM_0: Record<string, Section> = {
  meta: (own) => ({ meta: readMeta0(own) }),
  humanoid: (own, source) => ({ bones: readBones0(source, own) }),
  blendShapeMaster: (own, source) => ({ expressions: readExpressions0(source, own) }),
  firstPerson: (own) => ({ lookAt: readLookAt0(own) }),
  secondaryAnimation: (own, source, root) => readSprings0(source, own, childrenIn(root, source)),
};

const VRM_1: Record<string, Section> = {
  meta: (own) => ({ meta: readMeta1(own) }),
  humanoid: (own, source) => ({ bones: readBones1(source, own) }),
  expressions: (own, source) => ({ expressions: readExpressions1(source, own) }),
  lookAt: (own) => ({ lookAt: readLookAt1(own) }),
};

const VRM_ANIMATION: Record<string, Section> = {
  humanoid: VRM_1.humanoid,
  expressions: (own, source) => ({
    expressionNodes: withUniqueNames(
      ["preset", "custom"].flatMap((key) =>
        source.named(own, key, (entry, name) => ({ name, node: source.node(entry) })),
      ),
    ),
  }),
  lookAt: (own, source) => ({ gazeNode: source.optionalNode(own, "node") }),
};

/** A file is of the first of these that it has. */
const VERSIONS = [
  ["VRMC_vrm", VRM_1],
  ["VRM", VRM_0],
  ["VRMC_vrm_animation", VRM_ANIMATION],
] as const;

/** Adds a glTF's VRM data, if it has any, to the model that was read from it. It never fails. */
export function withAvatar(model: Model, json: Record<string, unknown>): Model {
  const repairs = new Repairs();
  const root = new Entry(json, repairs);
  const source = new AvatarSource(model);
  const extension = (name: string): Entry | undefined => source.attempt(() => root.extension(name));
  const version = VERSIONS.find(([name]) => extension(name));
  if (!version) return model;

  const [name, sections] = version;
  const own = extension(name)!;
  // The meta says which version this is, so a VRM has one even if its file does not.
  const avatar = { ...EMPTY_AVATAR, ...sections.meta?.(new Entry({}, repairs), source, root) };
  for (const [key, read] of Object.entries(sections)) {
    if (own.has(key))
      source.attempt(() => Object.assign(avatar, read(own.childOrEmpty(key), source, root)));
  }
  if (sections === VRM_1) {
    const springs = extension("VRMC_springBone");
    Object.assign(avatar, springs && readSprings1(source, springs));
    avatar.constraints = readConstraints(source, root);
  }
  const repaired = repairs.toWarnings().flatMap(({ values }) => values.names as string[]);
  const names = [...new Set([...source.ignored, ...repaired])];
  const warnings = names.length > 0 ? [warning("vrm-data-ignored", { names })] : [];
  return withExpressionProperties({ ...model, avatar, warnings: [...model.warnings, ...warnings] });
}
