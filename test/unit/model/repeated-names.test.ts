import { expect, test } from "vitest";
import { buildModel } from "../../../src/model/build-model.ts";
import { draftNode, emptyDraft } from "../../../src/model/draft.ts";

function warnedOf({ nodes = [], bones = [], clips = [] }) {
  const { warnings } = buildModel({
    ...emptyDraft(),
    nodes: nodes.map((name) => draftNode({ name })),
    skins: [{ joints: Int32Array.from(bones), inverseBinds: new Float32Array(16 * bones.length) }],
    clips: clips.map((name) => ({ name, fileName: name, channels: [], markers: [] })),
  });
  return warnings.flatMap(({ values }) => values.names);
}

test("missing names, and repeated names of plain nodes, raise no warning", () => {
  const nodes = ["", "cube", "cube", "Head", "Head"];
  expect(warnedOf({ nodes, bones: [0, 3], clips: ["", ""] })).toEqual([]);
});

test("a bone or an animation that its own name no longer finds is warned of", () => {
  const draft = { nodes: ["Head", "Head"], bones: [1], clips: ["Walk", "Walk"] };
  expect(warnedOf(draft)).toEqual(["Head_2", "Walk_2"]);
});
