import { vectorOf } from "../../../../src/animation/build/tween.ts";
import { choice, menuOf, number } from "../../../shared/block.ts";
import { clipListInput } from "../../arguments/model-parts.ts";
import { newNameInput } from "../../arguments/name-input.ts";
import { block, MODEL, NODE, type Rig3DSection } from "../declare.ts";

const actionMenu = menuOf("motionAction", {
  turn: { en: "turn", zh: "旋转" },
  move: { en: "move", zh: "移动" },
});
const typeMenu = menuOf("motionType", {
  rebound: { en: "there and back", zh: "往返" },
  shake: { en: "both ways", zh: "两边摇摆" },
  linear: { en: "one way", zh: "单程" },
});
const easingMenu = menuOf("easing", {
  inOut: { en: "smoothly", zh: "平滑" },
  none: { en: "evenly", zh: "匀速" },
  in: { en: "speeding up", zh: "加速" },
  out: { en: "slowing down", zh: "减速" },
  bounceOut: { en: "bouncing at the end", zh: "结尾弹跳" },
  bounceIn: { en: "bouncing at the start", zh: "开头弹跳" },
  bounceInOut: { en: "bouncing at both ends", zh: "两头弹跳" },
});
const directionMenu = {
  id: "motionDirection",
  acceptsReporters: true,
  items: ["x", "y", "z", "xy", "yz", "xz", "xyz"].map((value) => ({ value })),
};

export const madeClips: Rig3DSection = {
  blocks: [
    block({
      opcode: "addMotion",
      type: "command",
      text: {
        en: "in new [CLIP] of [NAME] [ACTION] node [NODE] by [AMOUNT] on [AXIS] from [FROM] to [TO] secs [TYPE] [REPEATS] times [EASING]",
        zh: "在 [NAME] 的新动画 [CLIP] 中让节点 [NODE] 按 [AXIS] 轴 [ACTION] [AMOUNT] 从 [FROM] 到 [TO] 秒 [TYPE] [REPEATS] 次 [EASING]",
      },
      help: {
        en: "Adds one movement of one node to an animation, and makes the animation if it is new.",
        zh: "给动画添加一个节点的一段运动；如果还没有这个动画，就创建它。",
      },
      args: {
        CLIP: newNameInput("wiggle"),
        NAME: MODEL,
        ACTION: choice(actionMenu),
        NODE,
        AMOUNT: number(30),
        AXIS: choice(directionMenu, "y"),
        FROM: number(0),
        TO: number(1),
        TYPE: choice(typeMenu),
        REPEATS: number(1),
        EASING: choice(easingMenu),
      },
      run(engine, args) {
        const resource = args.NAME;
        const changed = resource.addTween(args.CLIP || "animation", {
          node: args.NODE,
          type: args.TYPE,
          from: args.FROM,
          to: args.TO,
          direction: vectorOf(args.AXIS),
          distance: args.ACTION === "move" ? args.AMOUNT : 0,
          axis: vectorOf(args.AXIS),
          angle: args.ACTION === "turn" ? args.AMOUNT : 0,
          repeats: Math.max(1, Math.round(args.REPEATS)),
          easing: args.EASING,
        });
        if (changed) engine.scene.renewClips(resource);
      },
    }),
    block({
      opcode: "joinAnimations",
      type: "command",
      text: {
        en: "join animations [CLIPS] of [NAME] as [NEW_NAME]",
        zh: "把 [NAME] 的动画 [CLIPS] 合并为 [NEW_NAME]",
      },
      help: {
        en: "Makes one animation that plays several together. Give their names as a JSON array, or leave it empty for all.",
        zh: "做出一个同时播放多个动画的动画。用 JSON 数组写出它们的名称，留空表示全部。",
      },
      args: { CLIPS: clipListInput("NAME"), NAME: MODEL, NEW_NAME: newNameInput("all") },
      run({ scene }, { CLIPS: clips, NAME: resource, NEW_NAME }) {
        if (resource.rig.library.join(NEW_NAME || "all", clips)) scene.renewClips(resource);
      },
    }),
  ],
};
