import type { ActorEvent } from "../../../../src/world/events.ts";
import { choice, menuOf, number } from "../../../shared/block.ts";
import { actorNameInput } from "../../arguments/actors.ts";
import { markerInput } from "../../arguments/model-parts.ts";
import { unresolved } from "../../arguments/name-input.ts";
import { FINISHED_HAT, MARKER_HAT } from "../../event-hats.ts";
import { block, CLIP, HERO, MODEL, type Rig3DSection } from "../declare.ts";
import { fits } from "./shared.ts";

const ACTOR_NAME = actorNameInput(HERO);
const MARKER = markerInput("NAME", "hit");

const propertyMenu = menuOf("eventProperty", {
  actor: { en: "actor", zh: "演员" },
  animation: { en: "animation", zh: "动画" },
  marker: { en: "marker", zh: "标记" },
  layer: { en: "layer", zh: "动画层" },
  state: { en: "state", zh: "状态" },
});

const isOfClip = ({ rig, clip }: ActorEvent, wanted: string): boolean =>
  fits(wanted, clip.name) || rig.findClip(wanted)?.name === clip.name;

export const markers: Rig3DSection = {
  blocks: [
    block({
      opcode: "whenAnimationFinished",
      type: "hat",
      text: { en: "when [NAME] finishes animation [CLIP]", zh: "当 [NAME] 播完动画 [CLIP]" },
      help: {
        en: "Runs when an animation that plays once ends; an empty input means any.",
        zh: "只播放一次的动画播完时运行；输入留空表示任意。",
      },
      args: { NAME: ACTOR_NAME, CLIP: unresolved(CLIP) },
      run(engine, { NAME: actor, CLIP }, _target, _saved, util) {
        return engine.eventHats.claim<ActorEvent>(
          util?.thread,
          FINISHED_HAT,
          (event) => fits(actor, event.actor) && isOfClip(event, CLIP),
        );
      },
    }),
    block({
      opcode: "addMarker",
      type: "command",
      text: {
        en: "add marker [MARKER] to [CLIP] of [NAME] at [TIME] secs",
        zh: "在 [NAME] 的 [CLIP] 第 [TIME] 秒加标记 [MARKER]",
      },
      help: {
        en: "Names a moment of an animation, for all actors of the model.",
        zh: "给动画中的某个时刻取名，对这个模型的所有演员都有效。",
      },
      args: { MARKER, CLIP, NAME: MODEL, TIME: number() },
      run(_, { MARKER, CLIP: clip, NAME: resource, TIME }) {
        resource.rig.library.addMarker(clip, MARKER, TIME);
      },
    }),
    block({
      opcode: "whenMarkerReached",
      type: "hat",
      text: { en: "when [NAME] reaches marker [MARKER]", zh: "当 [NAME] 到达标记 [MARKER]" },
      help: {
        en: "Runs each time an actor's animation passes a marker; an empty input means any.",
        zh: "演员的动画每次经过标记时运行；输入留空表示任意。",
      },
      args: { NAME: ACTOR_NAME, MARKER },
      run(engine, { NAME: actor, MARKER }, _target, _saved, util) {
        return engine.eventHats.claim<ActorEvent>(
          util?.thread,
          MARKER_HAT,
          (event) => fits(actor, event.actor) && fits(MARKER, event.marker),
        );
      },
    }),
    block({
      opcode: "eventInfo",
      type: "reporter",
      text: { en: "[PROPERTY] of this event", zh: "此事件的 [PROPERTY]" },
      help: {
        en: "In a script that an animation, a marker or a state started, tells what started it.",
        zh: "在由动画、标记或状态启动的脚本中，说明是什么启动了它。",
      },
      args: { PROPERTY: choice(propertyMenu) },
      run(engine, { PROPERTY }, _target, _saved, util) {
        const event = engine.eventHats.eventOf(util?.thread);
        if (!event) return "";
        if ("hat" in event) return PROPERTY === "actor" ? event.actor : "";
        return (PROPERTY === "animation" ? event.clip.name : event[PROPERTY]) ?? "";
      },
    }),
  ],
};
