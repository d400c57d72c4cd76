import { text } from "../../shared/block.ts";
import { findActor, findClip, findModelActor } from "../arguments/find.ts";
import { Manager } from "../editor/dialog/manager.ts";
import { words } from "../editor/dialog/words.ts";
import { StoreKeeper, suggestedSource } from "../editor/store-keeper.ts";
import { block, CLIP, NAME, type Rig3DSection } from "./declare.ts";

const SOURCE = {
  ...text(),
  get default(): string {
    return suggestedSource();
  },
};

/** All that a first project needs. */
export const basics: Rig3DSection = {
  features: [StoreKeeper],
  buttons: [
    { id: "manageModels", text: words.title, press: (engine) => engine.feature(Manager).open() },
  ],
  blocks: [
    block({
      opcode: "loadModel",
      type: "command",
      text: { en: "load model from [SOURCE] as [NAME]", zh: "从 [SOURCE] 加载模型，命名为 [NAME]" },
      args: { SOURCE, NAME },
      run: (engine, { SOURCE, NAME }, target) =>
        engine.loader.load(SOURCE, engine.sprites.resolve(NAME, target)),
    }),
    block({
      opcode: "playAnimation",
      type: "command",
      text: { en: "play animation [CLIP] on [NAME]", zh: "让 [NAME] 播放动画 [CLIP]" },
      args: { CLIP, NAME },
      run(engine, { CLIP, NAME }, target) {
        const actor = findModelActor(engine, NAME, target);
        actor.skeleton.animator.play(findClip(actor, CLIP));
      },
    }),
    block({
      opcode: "draw",
      type: "command",
      text: { en: "draw [NAME]", zh: "绘制 [NAME]" },
      args: { NAME },
      run: (engine, { NAME }, target) => engine.display.draw(findActor(engine, NAME, target)),
    }),
  ],
};
