import { linearColorOf } from "../../../../src/core/color.ts";
import {
  findMeshInstances,
  showMeshInstances,
} from "../../../../src/world/components/mesh-visibility.ts";
import { failure } from "../../../../src/world/problems.ts";
import { choice, color, menuOf, text } from "../../../shared/block.ts";
import { findActor, findModelActor, type ModelActor } from "../../arguments/find.ts";
import { block, NAME, type Rig3DSection } from "../declare.ts";

const visibilityMenu = menuOf("visibility", {
  show: { en: "show", zh: "显示" },
  hide: { en: "hide", zh: "隐藏" },
});

const VISIBILITY = choice(visibilityMenu, "hide");
const MESH = text("1");

function meshInstancesNamed({ name, resource }: ModelActor, mesh: string): readonly number[] {
  const meshInstances = findMeshInstances(resource, mesh);
  if (meshInstances.length > 0) return meshInstances;
  throw failure("no-mesh-to-show", {
    name,
    mesh,
    names: resource.model.meshes.map((each) => each.name),
  });
}

export const looks: Rig3DSection = {
  label: { en: "Looks", zh: "外观" },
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
      run(engine, { VISIBILITY, NAME }, target) {
        findActor(engine, NAME, target).shown = VISIBILITY === "show";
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
      args: { VISIBILITY, MESH, NAME },
      run(engine, { VISIBILITY, MESH, NAME }, target) {
        const actor = findModelActor(engine, NAME, target);
        showMeshInstances(actor, meshInstancesNamed(actor, MESH), VISIBILITY === "show");
      },
    }),
    block({
      opcode: "isMeshShown",
      type: "boolean",
      text: { en: "mesh [MESH] of [NAME] is shown?", zh: "[NAME] 的网格 [MESH] 已显示？" },
      help: { en: "Whether a mesh of an actor is shown.", zh: "演员的某个网格是否显示。" },
      args: { MESH, NAME },
      run(engine, { MESH, NAME }, target) {
        const actor = findModelActor(engine, NAME, target);
        return meshInstancesNamed(actor, MESH).some(
          (meshInstance) => actor.shownMeshes[meshInstance],
        );
      },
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
      run(engine, { NAME, COLOR }, target) {
        findActor(engine, NAME, target).tint.set(linearColorOf(COLOR));
      },
    }),
  ],
};
