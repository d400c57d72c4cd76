import { libraryOf } from "../../../../src/animation/clip/animation-library.ts";
import { text } from "../../../shared/block.ts";
import { findClip, findModel } from "../../arguments/find.ts";
import { block, CLIP, NAME, type Rig3DSection } from "../declare.ts";

export const borrowing: Rig3DSection = {
  label: { en: "Borrowed animations", zh: "借用动画" },
  blocks: [
    block({
      opcode: "borrowAnimation",
      type: "command",
      text: {
        en: "let [NAME] borrow animation [CLIP] from model [MODEL] as [NEW_NAME]",
        zh: "让 [NAME] 从模型 [MODEL] 借用动画 [CLIP]，命名为 [NEW_NAME]",
      },
      help: {
        en: "Fits another model's animation to this model's skeleton, and adds it.",
        zh: "把另一个模型的动画套到这个模型的骨架上，并添加进来。",
      },
      args: { NAME, CLIP, MODEL: NAME, NEW_NAME: text("dance") },
      run(engine, { NAME, CLIP, MODEL, NEW_NAME }, target) {
        const resource = findModel(engine, NAME, target);
        const lender = findModel(engine, MODEL, target);
        const clip = findClip({ name: MODEL, resource: lender }, CLIP);
        if (libraryOf(resource.rig).borrow(clip, lender.model, NEW_NAME || clip.name))
          engine.scene.renewClips(resource);
      },
    }),
    block({
      opcode: "unmatchedBones",
      type: "reporter",
      text: {
        en: "unmatched bones in animation [CLIP] of [NAME]",
        zh: "[NAME] 的动画 [CLIP] 中没对上的骨骼",
      },
      help: {
        en: "The bones that a borrowed animation moves but that found no match in this model, as a JSON array.",
        zh: "借来的动画会带动、但在这个模型中没对上的骨骼，是一个 JSON 数组。",
      },
      args: { CLIP, NAME },
      run(engine, { CLIP, NAME }, target) {
        const resource = findModel(engine, NAME, target);
        return JSON.stringify(
          libraryOf(resource.rig).unmatched(findClip({ name: NAME, resource }, CLIP)),
        );
      },
    }),
  ],
};
