import type { Clip } from "../../src/model/model.ts";
import { anyNumber, text } from "../shared/block.ts";
import { BI, block, MI, type RegistryBlock } from "./declare.ts";
import type { LoadedModel } from "./loaded-model.ts";
import { IDENTITY_TEXT, toText } from "./numbers.ts";
import { failure } from "./problems.ts";

export function findClip({ id, clips }: LoadedModel, name: string): Clip {
  const clip = clips.get(name);
  if (clip) return clip;
  if (clips.size === 0) throw failure("no-clips-in-model", { id });
  throw failure("no-clip-named", { clip: name, names: [...clips.keys()] });
}

export const clipBlocks: readonly RegistryBlock[] = [
  block({
    opcode: "activateAnimation",
    type: "command",
    text: { en: "select animation [NAME] of model [MI]", zh: "选用模型 [MI] 的动画 [NAME]" },
    help: {
      en: "Chooses the animation that the other animation blocks read.",
      zh: "选择其他动画积木要读取的动画。",
    },
    args: { MI, NAME: text("Run") },
    run(registry, { MI, NAME }) {
      const loaded = registry.model(MI);
      loaded.playhead.activate(findClip(loaded, NAME));
    },
  }),
  block({
    opcode: "setAnimationTime",
    type: "command",
    text: {
      en: "set animation time of model [MI] to [TIME] seconds",
      zh: "把模型 [MI] 的动画时间设为 [TIME] 秒",
    },
    help: {
      en: "Chooses the moment of the selected animation, which loops.",
      zh: "选择所选动画的时刻，这个动画会循环。",
    },
    args: { MI, TIME: anyNumber() },
    run: (registry, { MI, TIME }) => void (registry.model(MI).playhead.time = TIME),
  }),
  block({
    opcode: "hasAnimationTrack",
    type: "boolean",
    text: { en: "animation moves bone [BI] in model [MI]?", zh: "动画带动模型 [MI] 的骨骼 [BI]？" },
    help: {
      en: "Whether the selected animation has keys for a bone.",
      zh: "所选动画是否有这根骨骼的关键帧。",
    },
    args: { MI, BI },
    run(registry, { MI, BI }) {
      const { playhead, tracked } = registry.model(MI);
      return playhead.hasTrack(registry.node(tracked, BI));
    },
  }),
];

export const getActiveAnimMatrix = block({
  opcode: "getActiveAnimMatrix",
  type: "reporter",
  text: {
    en: "animated pose matrix of bone [BI] in model [MI]",
    zh: "模型 [MI] 中骨骼 [BI] 的动画增量矩阵",
  },
  help: {
    en: "A bone's change from its rest pose, at the selected animation's time.",
    zh: "在所选动画的当前时刻，骨骼相对于初始姿势的变化。",
  },
  args: { MI, BI },
  miss: IDENTITY_TEXT,
  run(registry, { MI, BI }) {
    const { playhead, poser, tracked } = registry.model(MI);
    const node = registry.node(tracked, BI);
    if (!playhead.hasTrack(node)) return IDENTITY_TEXT;
    return toText(poser.deltaTo(node, playhead.sample(node)));
  },
});
