import type { Role } from "../../../../src/animation/locomotion/roles.ts";
import { choice, menuOf } from "../../../shared/block.ts";
import { orEmpty } from "../../arguments/name-input.ts";
import { block, CLIP, MODEL_ACTOR, type Rig3DSection } from "../declare.ts";
import { toMillionths } from "./shared.ts";

const modeMenu = menuOf("locomotionMode", {
  on: { en: "by how it moves", zh: "跟随它的运动" },
  off: { en: "only by blocks", zh: "只由积木控制" },
});

const ROLE = choice(
  menuOf<Role>("locomotionRole", {
    idle: { en: "standing", zh: "站立" },
    walk: { en: "walking", zh: "走路" },
    run: { en: "running", zh: "跑步" },
    jump: { en: "jumping", zh: "跳跃" },
    fall: { en: "falling", zh: "下落" },
    land: { en: "landing", zh: "落地" },
    walkBack: { en: "walking back", zh: "向后走" },
    walkLeft: { en: "walking left", zh: "向左走" },
    walkRight: { en: "walking right", zh: "向右走" },
    runBack: { en: "running back", zh: "向后跑" },
    runLeft: { en: "running left", zh: "向左跑" },
    runRight: { en: "running right", zh: "向右跑" },
  }),
  "walk",
);

const propertyMenu = menuOf("locomotionProperty", {
  name: { en: "animation", zh: "动画" },
  speed: { en: "stride speed", zh: "步速" },
});

export const locomotion: Rig3DSection = {
  blocks: [
    block({
      opcode: "setLocomotion",
      type: "command",
      text: { en: "animate [NAME] [MODE]", zh: "让 [NAME] 的动画 [MODE]" },
      help: {
        en: "Makes an actor stand, walk, run and jump as it is moved, with feet that do not slide.",
        zh: "让演员随着移动自己站立、走路、跑步和跳跃，脚不会打滑。",
      },
      args: { NAME: MODEL_ACTOR, MODE: choice(modeMenu) },
      run({ world }, { NAME: actor, MODE }) {
        if (MODE === "on") world.locomotion.of(actor).start();
        else world.locomotion.of(actor).stop();
      },
    }),
    block({
      opcode: "setLocomotionClip",
      type: "command",
      text: { en: "make [NAME] use [CLIP] for [ROLE]", zh: "让 [NAME] 用 [CLIP] 来 [ROLE]" },
      help: {
        en: "Chooses an animation for an actor that is animated by how it moves. Empty is none.",
        zh: "为动画跟随运动的演员选择一个动画。留空表示不用。",
      },
      args: { NAME: MODEL_ACTOR, CLIP: orEmpty(CLIP, null), ROLE },
      run({ world }, { NAME: actor, CLIP: clip, ROLE }) {
        world.locomotion.of(actor).choose(ROLE, clip?.name ?? "");
      },
    }),
    block({
      opcode: "locomotionInfo",
      type: "reporter",
      text: { en: "[PROPERTY] of [NAME] for [ROLE]", zh: "[NAME] [ROLE] 的 [PROPERTY]" },
      help: {
        en: "The animation that an actor uses for a way of moving, or the speed that its steps suit.",
        zh: "演员做某种运动时用的动画，或与它的步伐相配的速度。",
      },
      args: { PROPERTY: choice(propertyMenu), NAME: MODEL_ACTOR, ROLE },
      run({ world }, { PROPERTY, NAME: actor, ROLE }) {
        const { moves } = world.locomotion.of(actor);
        if (PROPERTY === "name") return moves.clips[ROLE]?.name ?? "";
        return toMillionths(moves.speedOf(ROLE) * Math.abs(actor.scale[2]));
      },
    }),
  ],
};
