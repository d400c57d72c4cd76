import { libraryOf } from "../../../../src/animation/clip/animation-library.ts";
import { failure } from "../../../../src/animation/problems.ts";
import { choice, menuOf, number, text } from "../../../shared/block.ts";
import { AnimationReset } from "../../animation-reset.ts";
import { findClip, findModel, findModelActor, findNode } from "../../arguments/find.ts";
import { block, CLIP, NAME, type Rig3DSection } from "../declare.ts";
import {
  findAnimator,
  PLAYBACK_LABELS,
  playbackProperty,
  playModeMenu,
  SECONDS,
  shareOf,
  toMillionths,
} from "./shared.ts";

const LAYER = text("arms");
const BLEND = text("move");

const weight = { en: "weight %", zh: "权重 %" };
const { speed, time } = PLAYBACK_LABELS;
const settingMenu = menuOf("layerSetting", {
  weight,
  speed,
  time,
  fade: { en: "fade seconds", zh: "过渡秒数" },
});
const propertyMenu = menuOf("layerProperty", { ...PLAYBACK_LABELS, weight });

const mixingMenu = menuOf("layerMixing", {
  add: { en: "add to", zh: "叠加到" },
  replace: { en: "replace", zh: "替换" },
});

export const mixing: Rig3DSection = {
  label: { en: "Layers and blends", zh: "动画层与混合" },
  features: [AnimationReset],
  blocks: [
    block({
      opcode: "playOnLayer",
      type: "command",
      text: {
        en: "play animation [CLIP] on [NAME] [MODE] in layer [LAYER] from node [NODE]",
        zh: "让 [NAME] 播放动画 [CLIP] [MODE]，在动画层 [LAYER]，从节点 [NODE] 起",
      },
      help: {
        en: "Plays an animation over the main one, on a node and all below it.",
        zh: "在主动画之上再播放一个动画，作用于一个节点及其下面的所有节点。",
      },
      args: { CLIP, NAME, MODE: choice(playModeMenu, "once"), LAYER, NODE: text() },
      run(engine, { CLIP, NAME, MODE, LAYER, NODE }, target) {
        const actor = findModelActor(engine, NAME, target);
        const { animator } = actor.skeleton;
        const clip = findClip(actor, CLIP);
        const node = NODE === "" ? -1 : findNode(actor, NODE);
        const layer = animator.layer(LAYER);
        animator.setLayer(layer, "node", node);
        animator.playOn(layer, clip, MODE);
      },
    }),
    block({
      opcode: "stopLayer",
      type: "command",
      text: { en: "stop layer [LAYER] of [NAME]", zh: "停止 [NAME] 的动画层 [LAYER]" },
      help: { en: "Fades a layer out.", zh: "让一个动画层渐渐停下。" },
      args: { LAYER, NAME },
      run(engine, { LAYER, NAME }, target) {
        const animator = findAnimator(engine, NAME, target);
        const layer = animator.findLayer(LAYER);
        if (layer) animator.stop(layer, true);
      },
    }),
    block({
      opcode: "setLayer",
      type: "command",
      text: {
        en: "set [PROPERTY] of layer [LAYER] of [NAME] to [VALUE]",
        zh: "把 [NAME] 的动画层 [LAYER] 的 [PROPERTY] 设为 [VALUE]",
      },
      help: {
        en: "Sets how much of a layer shows, its speed, its time or its fade.",
        zh: "设置动画层显示多少，或设置它的速度、时间、过渡秒数。",
      },
      args: { PROPERTY: choice(settingMenu), LAYER, NAME, VALUE: number(50) },
      run(engine, { PROPERTY, LAYER, NAME, VALUE }, target) {
        const animator = findAnimator(engine, NAME, target);
        const layer = animator.layer(LAYER);
        if (PROPERTY === "weight") animator.setLayer(layer, "weight", shareOf(VALUE));
        else if (PROPERTY === "time") animator.setTime(VALUE, layer);
        else layer[PROPERTY] = VALUE;
      },
    }),
    block({
      opcode: "setLayerMixing",
      type: "command",
      text: {
        en: "make layer [LAYER] of [NAME] [MODE] what is below",
        zh: "让 [NAME] 的动画层 [LAYER] [MODE] 下层动画",
      },
      help: {
        en: "Chooses whether a layer replaces the pose below it or adds to it.",
        zh: "选择动画层是替换下层的姿势，还是叠加到它上面。",
      },
      args: { LAYER, NAME, MODE: choice(mixingMenu) },
      run(engine, { LAYER, NAME, MODE }, target) {
        const animator = findAnimator(engine, NAME, target);
        animator.setLayer(animator.layer(LAYER), "additive", MODE === "add");
      },
    }),
    block({
      opcode: "layerInfo",
      type: "reporter",
      text: {
        en: "animation [PROPERTY] in layer [LAYER] of [NAME]",
        zh: "[NAME] 的动画层 [LAYER] 的动画 [PROPERTY]",
      },
      help: { en: "One fact about the animation in a layer.", zh: "动画层中的动画的一项信息。" },
      args: { PROPERTY: choice(propertyMenu), LAYER, NAME },
      run(engine, { PROPERTY, LAYER, NAME }, target) {
        const layer = findAnimator(engine, NAME, target).findLayer(LAYER);
        if (PROPERTY === "weight") return toMillionths((layer?.weight ?? 1) * 100);
        return PROPERTY === "speed" ? (layer?.speed ?? 1) : playbackProperty(layer, PROPERTY);
      },
    }),
    block({
      opcode: "putInBlend",
      type: "command",
      text: {
        en: "put animation [CLIP] of [NAME] in blend [BLEND] at [VALUE]",
        zh: "把 [NAME] 的动画 [CLIP] 放进混合 [BLEND]，位于 [VALUE]",
      },
      help: {
        en: "Puts an animation at a number in a blend, such as walking at 1 and running at 2.",
        zh: "把动画放在混合中的某个数上，比如走路放在 1，跑步放在 2。",
      },
      args: { CLIP, NAME, BLEND, VALUE: number() },
      run(engine, { CLIP, NAME, BLEND, VALUE }, target) {
        const resource = findModel(engine, NAME, target);
        libraryOf(resource.rig).putInBlend(BLEND, findClip({ name: NAME, resource }, CLIP), VALUE);
      },
    }),
    block({
      opcode: "playBlend",
      type: "command",
      text: {
        en: "play blend [BLEND] on [NAME] at [VALUE] with fade [SECONDS] seconds",
        zh: "让 [NAME] 播放混合 [BLEND]，位于 [VALUE]，过渡 [SECONDS] 秒",
      },
      help: {
        en: "Loops a mix of the two animations on either side of a number.",
        zh: "把位于某个数两边的两个动画混在一起，循环播放。",
      },
      args: { BLEND, NAME, VALUE: number(), SECONDS },
      run(engine, { BLEND, NAME, VALUE, SECONDS }, target) {
        const { rig, animator } = findModelActor(engine, NAME, target).skeleton;
        const blend = libraryOf(rig).blends.get(BLEND);
        if (!blend) throw failure("no-such-blend", { name: NAME, blend: BLEND });
        animator.playBlend(blend, VALUE, SECONDS);
      },
    }),
  ],
};
