import type { Wording } from "../../../../src/core/wording.ts";
import type { ModelResource } from "../../../../src/world/model-resource.ts";
import { type Block, choice } from "../../../shared/block.ts";
import { storedFileNames } from "../../assets/project-store.ts";
import type { Engine } from "../../engine.ts";
import { MYSELF } from "../../sprite-bindings.ts";
import { block, type Rig3DSection } from "../declare.ts";
import { listedClipNames } from "./model-info.ts";

const MAX_ITEMS = 500;

/** A reporter whose dropdown offers the names that exist now, to put into any text input. */
export function nameReporter(
  opcode: string,
  text: Wording,
  names: (engine: Engine) => Iterable<string>,
): Block<Engine> {
  const items = (engine: Engine): string[] => [...new Set(names(engine))].slice(0, MAX_ITEMS);
  return block({
    opcode,
    type: "reporter",
    text,
    args: { CHOICE: choice({ id: `${opcode}s`, acceptsReporters: false, items }) },
    run: (_engine, { CHOICE }) => CHOICE,
  });
}

const ofAllModels =
  (names: (resource: ModelResource) => readonly (string | { name: string })[]) =>
  ({ scene }: Engine): string[] =>
    [...scene.models.values()]
      .flatMap(names)
      .map((item) => (typeof item === "string" ? item : item.name));

export const names: Rig3DSection = {
  label: { en: "Names", zh: "名称" },
  blocks: [
    nameReporter(
      "storedFileName",
      { en: "stored file [CHOICE]", zh: "已保存的文件 [CHOICE]" },
      storedFileNames,
    ),
    nameReporter("modelName", { en: "model [CHOICE]", zh: "模型 [CHOICE]" }, ({ scene }) =>
      scene.models.keys(),
    ),
    nameReporter("actorName", { en: "actor [CHOICE]", zh: "演员 [CHOICE]" }, ({ scene }) => [
      MYSELF,
      ...scene.actors.keys(),
    ]),
    nameReporter(
      "animationName",
      { en: "animation [CHOICE]", zh: "动画 [CHOICE]" },
      ofAllModels(listedClipNames),
    ),
    nameReporter(
      "nodeName",
      { en: "node [CHOICE]", zh: "节点 [CHOICE]" },
      ofAllModels(({ rig }) => rig.nodeNames.names),
    ),
    nameReporter(
      "meshName",
      { en: "mesh [CHOICE]", zh: "网格 [CHOICE]" },
      ofAllModels(({ model }) => model.meshes),
    ),
    nameReporter(
      "materialName",
      { en: "material [CHOICE]", zh: "材质 [CHOICE]" },
      ofAllModels(({ model }) => model.materials),
    ),
    nameReporter(
      "morphName",
      { en: "morph [CHOICE]", zh: "形变 [CHOICE]" },
      ofAllModels(({ model }) => model.morphs),
    ),
  ],
};
