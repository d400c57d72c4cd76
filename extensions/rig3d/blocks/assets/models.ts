import { choice } from "../../../shared/block.ts";
import { findList, listMenu, replaceItems } from "../../../shared/lists.ts";
import { findModel, lookForModel, noSuchModel } from "../../arguments/find.ts";
import { block, NAME, type Rig3DSection } from "../declare.ts";
import { MODEL_PROPERTIES, modelPropertyMenu } from "./model-info.ts";

const PROPERTY = choice(modelPropertyMenu);

export const models: Rig3DSection = {
  label: { en: "Models", zh: "模型" },
  blocks: [
    block({
      opcode: "lastError",
      type: "reporter",
      text: { en: "last error", zh: "最近的错误" },
      run: (engine) => engine.errors.lastError,
    }),
    block({
      opcode: "isLoaded",
      type: "boolean",
      text: { en: "[NAME] is loaded?", zh: "[NAME] 已加载？" },
      args: { NAME },
      run: (engine, { NAME }, target) => lookForModel(engine, NAME, target) !== undefined,
    }),
    block({
      opcode: "modelInfo",
      type: "reporter",
      text: { en: "[PROPERTY] of [NAME]", zh: "[NAME] 的 [PROPERTY]" },
      args: { PROPERTY, NAME },
      run(engine, { PROPERTY, NAME }, target) {
        const value = MODEL_PROPERTIES[PROPERTY](findModel(engine, NAME, target), engine.errors);
        return typeof value === "number" ? value : JSON.stringify(value);
      },
    }),
    block({
      opcode: "modelInfoToList",
      type: "command",
      text: {
        en: "put [PROPERTY] of [NAME] into list [LIST]",
        zh: "把 [NAME] 的 [PROPERTY] 放入列表 [LIST]",
      },
      args: { PROPERTY, NAME, LIST: choice(listMenu) },
      run(engine, { PROPERTY, NAME, LIST }, target) {
        const value = MODEL_PROPERTIES[PROPERTY](findModel(engine, NAME, target), engine.errors);
        replaceItems(findList(LIST, target), typeof value === "number" ? [value] : [...value]);
      },
    }),
    block({
      opcode: "unloadModel",
      type: "command",
      text: { en: "unload model [NAME]", zh: "卸载模型 [NAME]" },
      args: { NAME },
      run(engine, { NAME }, target) {
        const name = engine.sprites.resolve(NAME, target);
        const wasLoading = engine.loader.cancel(name);
        const resource = engine.scene.models.get(name);
        if (resource) engine.loader.unload(resource);
        else if (!wasLoading) throw noSuchModel(engine, NAME);
      },
    }),
  ],
};
