import { text } from "../shared/block.ts";
import { block, MI, type RegistryBlock } from "./declare.ts";
import { lastError } from "./last-error.ts";

export const modelBlocks = (exampleId: string): RegistryBlock[] => [
  lastError,
  block({
    opcode: "flushModel",
    type: "command",
    text: { en: "free the vertices of model [MI]", zh: "释放模型 [MI] 的顶点数据" },
    help: {
      en: "Frees a model's vertex data once it is uploaded, and keeps its bones and animations.",
      zh: "在顶点数据上传后释放它们，保留模型的骨骼和动画。",
    },
    args: { MI },
    run: (registry, { MI }) => registry.model(MI).meshes.forEach((mesh) => mesh.flush()),
  }),
  block({
    opcode: "clearAll",
    type: "command",
    text: { en: "unload all models", zh: "卸载所有模型" },
    help: { en: "Forgets every model.", zh: "移除所有模型。" },
    run: (registry) => registry.clear(),
  }),
  block({
    opcode: "getModelCount",
    type: "reporter",
    text: { en: "number of models", zh: "模型数量" },
    help: { en: "How many models are loaded.", zh: "已经加载了多少个模型。" },
    miss: 0,
    run: (registry) => registry.models.length,
  }),
  block({
    opcode: "getModelID",
    type: "reporter",
    text: { en: "id of model [MI]", zh: "模型 [MI] 的 ID" },
    help: { en: "The id that a model was loaded with.", zh: "加载模型时给它的 ID。" },
    args: { MI },
    run: (registry, { MI }) => registry.model(MI).id,
  }),
  block({
    opcode: "getModelIndex",
    type: "reporter",
    text: { en: "number of the model with id [MID]", zh: "ID 为 [MID] 的模型的编号" },
    help: {
      en: "A model's number, or -1 if no model has that id.",
      zh: "模型的编号；没有这个 ID 的模型时是 -1。",
    },
    args: { MID: text(exampleId) },
    miss: -1,
    run: (registry, { MID }) => registry.indexOf(MID),
  }),
];
