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
  { opcode, text, help }: Pick<Block<Engine>, "opcode" | "text" | "help">,
  names: (engine: Engine) => Iterable<string>,
): Block<Engine> {
  const items = (engine: Engine): string[] => [...new Set(names(engine))].slice(0, MAX_ITEMS);
  return block({
    opcode,
    type: "reporter",
    text,
    help,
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
      {
        opcode: "storedFileName",
        text: { en: "stored file [CHOICE]", zh: "已保存的文件 [CHOICE]" },
        help: {
          en: "Offers the names of the models that are stored in the project.",
          zh: "列出作品中已保存的模型的名称，供你选择。",
        },
      },
      storedFileNames,
    ),
    nameReporter(
      {
        opcode: "modelName",
        text: { en: "model [CHOICE]", zh: "模型 [CHOICE]" },
        help: {
          en: "Offers the names of the loaded models.",
          zh: "列出已加载的模型的名称，供你选择。",
        },
      },
      ({ scene }) => scene.models.keys(),
    ),
    nameReporter(
      {
        opcode: "actorName",
        text: { en: "actor [CHOICE]", zh: "演员 [CHOICE]" },
        help: { en: "Offers the names of the actors.", zh: "列出演员的名称，供你选择。" },
      },
      ({ scene }) => [MYSELF, ...scene.actors.keys()],
    ),
    nameReporter(
      {
        opcode: "animationName",
        text: { en: "animation [CHOICE]", zh: "动画 [CHOICE]" },
        help: {
          en: "Offers the names of the loaded models' animations.",
          zh: "列出已加载模型的动画名称，供你选择。",
        },
      },
      ofAllModels(listedClipNames),
    ),
    nameReporter(
      {
        opcode: "nodeName",
        text: { en: "node [CHOICE]", zh: "节点 [CHOICE]" },
        help: {
          en: "Offers the names of the loaded models' bones and other nodes.",
          zh: "列出已加载模型的骨骼和其他节点的名称，供你选择。",
        },
      },
      ofAllModels(({ rig }) => rig.nodeNames.names),
    ),
    nameReporter(
      {
        opcode: "meshName",
        text: { en: "mesh [CHOICE]", zh: "网格 [CHOICE]" },
        help: {
          en: "Offers the names of the loaded models' meshes.",
          zh: "列出已加载模型的网格名称，供你选择。",
        },
      },
      ofAllModels(({ model }) => model.meshes),
    ),
    nameReporter(
      {
        opcode: "materialName",
        text: { en: "material [CHOICE]", zh: "材质 [CHOICE]" },
        help: {
          en: "Offers the names of the loaded models' materials.",
          zh: "列出已加载模型的材质名称，供你选择。",
        },
      },
      ofAllModels(({ model }) => model.materials),
    ),
    nameReporter(
      {
        opcode: "morphName",
        text: { en: "morph [CHOICE]", zh: "形变 [CHOICE]" },
        help: {
          en: "Offers the names of the loaded models' morphs.",
          zh: "列出已加载模型的形变名称，供你选择。",
        },
      },
      ofAllModels(({ model }) => model.morphs),
    ),
  ],
};
