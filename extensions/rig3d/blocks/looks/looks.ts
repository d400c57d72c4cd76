import { linearColorOf } from "../../../../src/core/color.ts";
import { choice, color, menuOf } from "../../../shared/block.ts";
import { meshInput } from "../../arguments/model-parts.ts";
import { block, MODEL_ACTOR, NAME, type Rig3DSection } from "../declare.ts";

const visibilityMenu = menuOf("visibility", {
  show: { en: "show", zh: "显示" },
  hide: { en: "hide", zh: "隐藏" },
});

const VISIBILITY = choice(visibilityMenu, "hide");
const MESH = meshInput("NAME");

export const looks: Rig3DSection = {
  blocks: [
    block({
      opcode: "setVisible",
      type: "command",
      text: { en: "[VISIBILITY] actor [NAME]", zh: "[VISIBILITY] 演员 [NAME]" },
      help: {
        en: "Shows or hides an actor with its attachments.",
        zh: "显示或隐藏演员及其附加物。",
      },
      args: { VISIBILITY, NAME },
      run(_, { VISIBILITY, NAME: actor }) {
        actor.shown = VISIBILITY === "show";
      },
    }),
    block({
      opcode: "setMeshVisible",
      type: "command",
      text: { en: "[VISIBILITY] mesh [MESH] of [NAME]", zh: "[VISIBILITY] [NAME] 的网格 [MESH]" },
      help: {
        en: "Shows or hides one mesh, or all the meshes at and below a node.",
        zh: "显示或隐藏一个网格，或一个节点及其下面的所有网格。",
      },
      args: { VISIBILITY, MESH, NAME: MODEL_ACTOR },
      run(_, { VISIBILITY, MESH: meshInstances, NAME: actor }) {
        actor.showMeshInstances(meshInstances, VISIBILITY === "show");
      },
    }),
    block({
      opcode: "isMeshShown",
      type: "boolean",
      text: { en: "mesh [MESH] of [NAME] is shown?", zh: "[NAME] 的网格 [MESH] 已显示？" },
      help: { en: "Whether a mesh of an actor is shown.", zh: "演员的某个网格是否显示。" },
      args: { MESH, NAME: MODEL_ACTOR },
      run: (_, { MESH: meshInstances, NAME: actor }) =>
        meshInstances.some((meshInstance) => actor.shownMeshes[meshInstance]),
    }),
    block({
      opcode: "setTint",
      type: "command",
      text: { en: "set tint of [NAME] to [COLOR]", zh: "把 [NAME] 的染色设为 [COLOR]" },
      help: {
        en: "Mixes a color into an actor's own colors, and white takes the tint away.",
        zh: "给演员染上一种颜色，用白色可以去掉染色。",
      },
      args: { NAME, COLOR: color("#ff6666") },
      run(_, { NAME: actor, COLOR }) {
        actor.tint.set(linearColorOf(COLOR));
        actor.restyled();
      },
    }),
  ],
};
