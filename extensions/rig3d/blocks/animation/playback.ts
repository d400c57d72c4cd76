import type { RootMotionMode } from "../../../../src/animation/player/root-motion.ts";
import type { Actor } from "../../../../src/world/actor/actor.ts";
import { choice, menuOf, number } from "../../../shared/block.ts";
import { toText } from "../../../shared/cast.ts";
import { findActor, withModel } from "../../arguments/actors.ts";
import { findClip } from "../../arguments/model-parts.ts";
import { unresolved } from "../../arguments/name-input.ts";
import { failure } from "../../problems.ts";
import { block, CLIP, MODEL_ACTOR, type Rig3DSection } from "../declare.ts";
import { FADE, PLAYBACK_LABELS, playbackProperty, playModeMenu, SECONDS } from "./shared.ts";

const clockMenu = menuOf("clock", {
  auto: { en: "automatic", zh: "自动" },
  manual: { en: "manual", zh: "手动" },
});

const pauseMenu = menuOf("pause", {
  pause: { en: "pause", zh: "暂停" },
  resume: { en: "resume", zh: "继续" },
  stop: { en: "stop", zh: "停止" },
});

const rootMotionMenu = menuOf<RootMotionMode>("rootMotion", {
  move: { en: "move the actor", zh: "带动演员" },
  moveAndTurn: { en: "move, turn and lift the actor", zh: "带动演员移动、转身和升降" },
  inPlace: { en: "stay in place", zh: "留在原地" },
  off: { en: "play as they are", zh: "保持原样" },
});

export const playback: Rig3DSection = {
  blocks: [
    block({
      opcode: "fadeToAnimation",
      type: "command",
      text: {
        en: "play [CLIP] on [NAME] [MODE] fade [SECONDS] secs",
        zh: "让 [NAME] 播放 [CLIP] [MODE] 过渡 [SECONDS] 秒",
      },
      help: {
        en: "Changes smoothly to another animation, and chooses what happens at its end.",
        zh: "平滑地换成另一个动画，并选择播完后怎么办。",
      },
      args: { CLIP, NAME: MODEL_ACTOR, MODE: choice(playModeMenu), SECONDS },
      run(_, { CLIP: clip, NAME: actor, MODE, SECONDS }) {
        actor.skeleton.animator.play(clip, MODE, SECONDS);
      },
    }),
    block({
      opcode: "playAnimationUntilDone",
      type: "command",
      text: {
        en: "play animation [CLIP] on [NAME] until done",
        zh: "让 [NAME] 播放动画 [CLIP] 并等待播完",
      },
      help: {
        en: "Plays an animation from its start, waits, and holds its last frame.",
        zh: "从头播放一个动画，等它播完，然后停在最后一帧。",
      },
      args: { CLIP: unresolved(CLIP), NAME: unresolved(MODEL_ACTOR) },
      run(engine, { CLIP, NAME }, target, _saved, util) {
        // The VM runs the block again each step, with the same frame, for as long as it yields.
        // The names are looked up only once, as an actor that is deleted meanwhile is no mistake.
        const frame = (util?.stackFrame ?? {}) as { actor?: Actor; ticket: number };
        if (!frame.actor) {
          const actor = withModel(findActor(engine, NAME, target));
          const clip = findClip(actor, NAME, CLIP);
          const fade = Math.min(FADE, (clip.end - clip.start) / 4);
          frame.ticket = actor.skeleton.animator.playThrough(clip, fade);
          frame.actor = actor;
        }
        const { deleted, skeleton } = frame.actor;
        if (!deleted && skeleton?.animator.isPlayingThrough(frame.ticket)) util?.yieldTick?.();
      },
    }),
    block({
      opcode: "controlAnimation",
      type: "command",
      text: { en: "[ACTION] animation of [NAME]", zh: "[ACTION] [NAME] 的动画" },
      help: {
        en: "Pauses, resumes or stops all of an actor's animations and layers.",
        zh: "暂停、继续或停止演员的所有动画和动画层。",
      },
      args: { ACTION: choice(pauseMenu), NAME: MODEL_ACTOR },
      run(_, { ACTION, NAME: actor }) {
        const { animator } = actor.skeleton;
        animator.paused = ACTION === "pause";
        if (ACTION === "stop") for (const layer of animator.layers) animator.stop(layer, false);
      },
    }),
    block({
      opcode: "setAnimationSpeed",
      type: "command",
      text: {
        en: "set animation speed of [NAME] to [SPEED]",
        zh: "把 [NAME] 的动画速度设为 [SPEED]",
      },
      help: {
        en: "Sets how fast an actor's animations play: 2 is twice as fast, and -1 is backwards.",
        zh: "设置演员的动画播放得多快：2 是两倍速，-1 是倒放。",
      },
      args: { NAME: MODEL_ACTOR, SPEED: number(1) },
      run(_, { NAME: actor, SPEED }) {
        actor.skeleton.animator.speed = SPEED;
      },
    }),
    block({
      opcode: "setAnimationTime",
      type: "command",
      text: { en: "set animation time of [NAME] to [TIME]", zh: "把 [NAME] 的动画时间设为 [TIME]" },
      help: { en: "Jumps to a time of the main animation.", zh: "跳到主动画的某个时间。" },
      args: { NAME: MODEL_ACTOR, TIME: number() },
      run(_, { NAME: actor, TIME }, _target, saved) {
        const { animator } = actor.skeleton;
        if (!animator.clip) throw failure("nothing-playing", { name: toText(saved.NAME) });
        animator.setTime(TIME);
      },
    }),
    block({
      opcode: "setRootMotion",
      type: "command",
      text: {
        en: "make animations of [NAME] [MODE]",
        zh: "让 [NAME] 的动画位移 [MODE]",
      },
      help: {
        en: "Chooses whether an animation that walks away moves the actor, turns and lifts it too, stays in place or plays as it is.",
        zh: "选择会走开的动画是带动演员移动、连转身和升降也带动、留在原地，还是保持原样。",
      },
      args: { NAME: MODEL_ACTOR, MODE: choice(rootMotionMenu) },
      run(_, { NAME: actor, MODE }) {
        actor.skeleton.animator.rootMotion = MODE;
      },
    }),
    block({
      opcode: "animationInfo",
      type: "reporter",
      text: { en: "animation [PROPERTY] of [NAME]", zh: "[NAME] 的动画 [PROPERTY]" },
      help: { en: "One fact about an actor's main animation.", zh: "演员的主动画的一项信息。" },
      args: { PROPERTY: choice(menuOf("animationProperty", PLAYBACK_LABELS)), NAME: MODEL_ACTOR },
      run(_, { PROPERTY, NAME: actor }) {
        const { animator } = actor.skeleton;
        return PROPERTY === "speed" ? animator.speed : playbackProperty(animator.main, PROPERTY);
      },
    }),
    block({
      opcode: "isPlayingAnimation",
      type: "boolean",
      text: { en: "[NAME] is playing animation [CLIP]?", zh: "[NAME] 正在播放动画 [CLIP]？" },
      help: {
        en: "Whether an animation is playing, as the main one or in a layer.",
        zh: "某个动画是否正在播放，作为主动画或在动画层中都算。",
      },
      args: { NAME: MODEL_ACTOR, CLIP },
      run(_, { NAME: actor, CLIP: clip }) {
        return actor.skeleton.animator.isPlaying(clip);
      },
    }),
    block({
      opcode: "isAnimationFinished",
      type: "boolean",
      text: { en: "animation of [NAME] has finished?", zh: "[NAME] 的动画已播完？" },
      help: {
        en: "Whether the main animation has reached its end, until the next one starts.",
        zh: "主动画是否已经播完；下一个动画开始后就不再成立。",
      },
      args: { NAME: MODEL_ACTOR },
      run: (_, { NAME: actor }) => actor.skeleton.animator.main.finished,
    }),
    block({
      opcode: "setClock",
      type: "command",
      text: { en: "set animation clock to [MODE]", zh: "把动画时钟设为 [MODE]" },
      help: {
        en: "Chooses whether animations follow real time or wait for the `advance animations` block.",
        zh: "选择动画是跟着真实时间走，还是等待“让所有动画前进”积木。",
      },
      args: { MODE: choice(clockMenu) },
      run: ({ world }, { MODE }) => void (world.clock = MODE),
    }),
    block({
      opcode: "advanceTime",
      type: "command",
      text: { en: "advance animations by [SECONDS] seconds", zh: "让所有动画前进 [SECONDS] 秒" },
      help: {
        en: "Moves the animations of all actors on by some seconds.",
        zh: "让所有演员的动画前进若干秒。",
      },
      args: { SECONDS: number(0.1) },
      run: ({ world }, { SECONDS }) => world.advance(SECONDS),
    }),
  ],
};
