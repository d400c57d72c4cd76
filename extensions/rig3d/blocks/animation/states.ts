import { StatePlayer } from "../../../../src/animation/states/state-player.ts";
import type { LeaveMode, State } from "../../../../src/model/state-machine.ts";
import type { ModelActor } from "../../../../src/world/actor/actor.ts";
import type { ActorEvent } from "../../../../src/world/events.ts";
import { choice, menuOf, number } from "../../../shared/block.ts";
import { toText } from "../../../shared/cast.ts";
import { actorNameInput } from "../../arguments/actors.ts";
import { blendInput, stateInput } from "../../arguments/model-parts.ts";
import { unresolved } from "../../arguments/name-input.ts";
import { failure } from "../../arguments/problems.ts";
import { STATE_HAT } from "../../event-hats.ts";
import { block, CLIP, HERO, MODEL, MODEL_ACTOR, type Rig3DSection } from "../declare.ts";
import { fits, LEAVE_LABELS, SECONDS, STATE_MODE_LABELS, toMillionths } from "./shared.ts";

const IDLE = stateInput("NAME", "idle");
const MOVE = stateInput("NAME", "move");

const propertyMenu = menuOf("stateProperty", {
  name: { en: "name", zh: "名称" },
  previous: { en: "previous", zh: "上一个" },
  next: { en: "next", zh: "下一个" },
  goal: { en: "goal", zh: "目标" },
  route: { en: "route", zh: "路线" },
  time: { en: "time", zh: "时间" },
});

const playerOf = ({ skeleton }: ModelActor): StatePlayer =>
  StatePlayer.of(skeleton.animator, skeleton.rig);

/** A reporter must not give a player to an actor that uses no states. */
const playerIfUsed = (actor: ModelActor): StatePlayer | null =>
  actor.skeleton.animator.states && playerOf(actor);

/** An empty name means any state in the hat, and none in the reporters. */
function checkedName(name: string): string {
  if (name === "") throw failure("state-needs-name");
  return name;
}

export const states: Rig3DSection = {
  blocks: [
    block({
      opcode: "setState",
      type: "command",
      text: {
        en: "make state [STATE] of [NAME] play [CLIP] [MODE]",
        zh: "让 [NAME] 的状态 [STATE] 播放 [CLIP] [MODE]",
      },
      help: {
        en: "Makes a state that plays an animation, for all actors of the model.",
        zh: "创建一个播放某个动画的状态，对这个模型的所有演员都有效。",
      },
      args: {
        STATE: unresolved(IDLE),
        NAME: MODEL,
        CLIP,
        MODE: choice(menuOf<State["mode"]>("stateMode", STATE_MODE_LABELS)),
      },
      run(_, { STATE, NAME: { rig }, CLIP: clip, MODE: mode }) {
        rig.library.states.setState({ name: checkedName(STATE), clip: clip.name, mode });
      },
    }),
    block({
      opcode: "setBlendState",
      type: "command",
      text: {
        en: "make state [STATE] of [NAME] play blend [BLEND]",
        zh: "让 [NAME] 的状态 [STATE] 播放混合 [BLEND]",
      },
      help: {
        en: "Makes a state that loops a blend, for all actors of the model.",
        zh: "创建一个循环播放某个混合的状态，对这个模型的所有演员都有效。",
      },
      args: { STATE: unresolved(MOVE), NAME: MODEL, BLEND: blendInput("NAME", "move") },
      run(_, { STATE, NAME: { rig }, BLEND: blend }) {
        rig.library.states.setState({ name: checkedName(STATE), blend: blend.name, mode: "loop" });
      },
    }),
    block({
      opcode: "linkStates",
      type: "command",
      text: {
        en: "link state [FROM] to [TO] of [NAME] [LEAVE] fade [SECONDS] secs",
        zh: "把 [NAME] 的状态 [FROM] 连到 [TO] [LEAVE] 过渡 [SECONDS] 秒",
      },
      help: {
        en: "Makes a one-way link between two states, and chooses when an actor leaves along it.",
        zh: "在两个状态之间建立一条单向连线，并选择演员何时沿着它离开。",
      },
      args: {
        FROM: IDLE,
        TO: MOVE,
        NAME: MODEL,
        LEAVE: choice(menuOf<LeaveMode>("linkLeave", LEAVE_LABELS)),
        SECONDS,
      },
      run(_, { FROM, TO, NAME: { rig }, LEAVE: leave, SECONDS }) {
        const fade = Math.max(SECONDS, 0);
        rig.library.states.setLink({ from: FROM.name, to: TO.name, leave, fade });
      },
    }),
    block({
      opcode: "goToState",
      type: "command",
      text: { en: "send [NAME] to state [STATE]", zh: "让 [NAME] 前往状态 [STATE]" },
      help: {
        en: "Takes an actor to a state by the fewest links, or straight there if no links lead to it.",
        zh: "让演员沿着最少的连线前往某个状态；如果没有连线通向它，就直接过去。",
      },
      args: { NAME: MODEL_ACTOR, STATE: MOVE },
      run: (_, { NAME: actor, STATE: state }) => playerOf(actor).goTo(state),
    }),
    block({
      opcode: "setStatePlace",
      type: "command",
      text: {
        en: "set blend in state [STATE] of [NAME] to x [X] y [Y] fade [SECONDS] secs",
        zh: "把 [NAME] 状态 [STATE] 的混合设为 x [X] y [Y] 过渡 [SECONDS] 秒",
      },
      help: {
        en: "Sets where an actor is in a state's blend; a blend along one number uses only x.",
        zh: "设置演员在某个状态的混合中的位置；只有一个数的混合只用 x。",
      },
      args: { STATE: MOVE, NAME: MODEL_ACTOR, X: number(1), Y: number(), SECONDS },
      run(_, { STATE: state, NAME: actor, X, Y, SECONDS }, _target, saved) {
        if (state.blend === undefined)
          throw failure("state-is-no-blend", { name: toText(saved.NAME), state: state.name });
        playerOf(actor).setPlace(state, X, Y, SECONDS);
      },
    }),
    block({
      opcode: "whenStateEntered",
      type: "hat",
      text: { en: "when [NAME] enters state [STATE]", zh: "当 [NAME] 进入状态 [STATE]" },
      help: {
        en: "Runs each time an actor enters a state, even on its way to another; an empty input means any.",
        zh: "演员每次进入某个状态时运行，路过也算；输入留空表示任意。",
      },
      args: { NAME: actorNameInput(HERO), STATE: unresolved(MOVE) },
      run(engine, { NAME: actor, STATE }, _target, _saved, util) {
        return engine.eventHats.claim<ActorEvent>(
          util?.thread,
          STATE_HAT,
          (event) => fits(actor, event.actor) && fits(STATE, event.state),
        );
      },
    }),
    block({
      opcode: "stateInfo",
      type: "reporter",
      text: { en: "state [PROPERTY] of [NAME]", zh: "[NAME] 的状态 [PROPERTY]" },
      help: {
        en: "One fact about the state that an actor is in, or about the way still ahead of it.",
        zh: "演员当前所在的状态，或它还要走的路线的一项信息。",
      },
      args: { PROPERTY: choice(propertyMenu), NAME: MODEL_ACTOR },
      run(_, { PROPERTY, NAME: actor }) {
        const player = playerIfUsed(actor);
        const name = player?.state ?? "";
        if (PROPERTY === "name") return name;
        if (PROPERTY === "previous") return name && player!.previous;
        if (PROPERTY === "time") return name ? toMillionths(player!.seconds) : 0;
        const route = player?.route ?? [];
        if (PROPERTY === "route") return JSON.stringify(route);
        return PROPERTY === "next" ? (route[0] ?? "") : (route.pop() ?? name);
      },
    }),
    block({
      opcode: "isInState",
      type: "boolean",
      text: { en: "[NAME] is in state [STATE]?", zh: "[NAME] 处于状态 [STATE]？" },
      help: { en: "Whether an actor is in a state now.", zh: "演员现在是否处于某个状态。" },
      args: { NAME: MODEL_ACTOR, STATE: MOVE },
      run: (_, { NAME: actor, STATE: state }) => playerIfUsed(actor)?.state === state.name,
    }),
  ],
};
