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
