// A node's local transform. In 1.3.2 these blocks had a TYPE, and took or gave one part of it.
import { decompose } from "../../src/core/decompose.ts";
import { BI, fieldMenu, MI } from "../conf-engine/declare.ts";
import { orElse } from "../conf-engine/last-error.ts";
import { EMPTY_TEXT, toText } from "../conf-engine/numbers.ts";
import { matrixOf } from "../conf-engine/poser.ts";
import { anyNumber, choice, type SavedArguments, text } from "../shared/block.ts";
import { toAnyNumber } from "../shared/cast.ts";
import { block, findNode } from "./declare.ts";
import type { OmniModelRegistry } from "./omni-model-registry.ts";
import {
  degreesOfRotation,
  NEUTRAL_TEXT,
  parseTrs,
  rotationOfDegrees,
  transformOf,
  type Trs,
  trsOfTransform,
  trsText,
  XYZ,
} from "./trs.ts";

const PARTS = {
  位置: { en: "position", zh: "位置" },
  旋转: { en: "rotation", zh: "旋转" },
  缩放: { en: "scale", zh: "缩放" },
};
const PARTS_AND_MATRIX = { ...PARTS, 矩阵: { en: "matrix", zh: "矩阵" } };

type TrsSource = (registry: OmniModelRegistry, modelIndex: number, position: number) => Trs;

const localTrs: TrsSource = (registry, modelIndex, position) => {
  const { poser } = registry.model(modelIndex);
  const node = findNode(registry, modelIndex, position);
  const transform = poser.transform(node);
  return transform ? trsOfTransform(transform) : decompose(poser.local(node));
};

const animatedTrs: TrsSource = (registry, modelIndex, position) =>
  trsOfTransform(
    registry.model(modelIndex).playhead.sample(findNode(registry, modelIndex, position)),
  );

function partText(trs: Trs, type: unknown): string {
  if (type === "位置") return toText(trs.translation);
  if (type === "旋转") return toText(degreesOfRotation(trs.rotation, XYZ));
  if (type === "缩放") return toText(trs.scale);
  return type === "矩阵" ? toText(matrixOf(transformOf(trs))) : EMPTY_TEXT;
}

function withPart(trs: Trs, { TYPE, X, Y, Z }: SavedArguments): Trs {
  const vector = [X, Y, Z].map(toAnyNumber);
  if (TYPE === "位置") return { ...trs, translation: vector };
  if (TYPE === "旋转") return { ...trs, rotation: rotationOfDegrees(vector, XYZ) };
  return TYPE === "缩放" ? { ...trs, scale: vector } : trs;
}

const report =
  (source: TrsSource) =>
  (
    registry: OmniModelRegistry,
    { MI, BI }: { MI: number; BI: number },
    _: VM.Target,
    { TYPE }: SavedArguments,
  ): string =>
    TYPE === undefined
      ? trsText(source(registry, MI, BI))
      : orElse(registry, EMPTY_TEXT, () => partText(source(registry, MI, BI), TYPE));

export const setNodeTransform = block({
  opcode: "setNodeTransform",
  type: "command",
  text: {
    en: "set local TRS of node [BI] in model [MI] to [TRS]",
    zh: "把模型 [MI] 中节点 [BI] 的局部 TRS 设为 [TRS]",
  },
  help: {
    en: "Replaces a node's position, rotation and scale, counted from its parent.",
    zh: "替换节点相对于父级的位置、旋转和缩放。",
  },
  args: { MI, BI, TRS: text(NEUTRAL_TEXT) },
  formerArgs: {
    TYPE: choice(fieldMenu("trsSetMenu", PARTS)),
    X: anyNumber(),
    Y: anyNumber(),
    Z: anyNumber(),
  },
  run(registry, { MI, BI, TRS }, _, saved) {
    const node = findNode(registry, MI, BI);
    // The editor shows an old block with an empty TRS slot. What is put into that slot wins.
    const isOld = saved.TYPE !== undefined && saved.TRS === undefined;
    const trs = isOld ? withPart(localTrs(registry, MI, BI), saved) : parseTrs(TRS);
    registry.model(MI).poser.setTransform(node, transformOf(trs));
  },
});

export const getNodeTransform = block({
  opcode: "getNodeTransform",
  type: "reporter",
  text: { en: "local TRS of node [BI] in model [MI]", zh: "模型 [MI] 中节点 [BI] 的局部 TRS" },
  help: {
    en: "A node's position, rotation and scale, counted from its parent.",
    zh: "节点相对于父级的位置、旋转和缩放。",
  },
  args: { MI, BI },
  formerArgs: { TYPE: choice(fieldMenu("trsGetMenu", PARTS_AND_MATRIX)) },
  miss: NEUTRAL_TEXT,
  run: report(localTrs),
});

export const getActiveAnimInfo = block({
  opcode: "getActiveAnimInfo",
  type: "reporter",
  text: { en: "animated TRS of node [BI] in model [MI]", zh: "模型 [MI] 中节点 [BI] 的动画 TRS" },
  help: {
    en: "A node's local transform at the selected animation's time.",
    zh: "在所选动画的当前时刻，节点的局部变换。",
  },
  args: { MI, BI },
  formerArgs: { TYPE: choice(fieldMenu("animInfoMenu", PARTS_AND_MATRIX)) },
  miss: NEUTRAL_TEXT,
  run: report(animatedTrs),
});
