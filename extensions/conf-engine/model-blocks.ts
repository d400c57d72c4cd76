import { text } from "../shared/block.ts";
import { block, MI, type RegistryBlock } from "./declare.ts";
import { lastError } from "./last-error.ts";

export const modelBlocks = (exampleId: string): RegistryBlock[] => [
  lastError,
  block({
    opcode: "flushModel",
    type: "command",
    text: { en: "free the vertices of model [MI]", zh: "释放模型 [MI] 的顶点数据" },
    args: { MI },
    run: (registry, { MI }) => registry.model(MI).meshes.forEach((mesh) => mesh.flush()),
  }),
  block({
    opcode: "clearAll",
    type: "command",
    text: { en: "unload all models", zh: "卸载所有模型" },
    run: (registry) => registry.clear(),
  }),
  block({
    opcode: "getModelCount",
    type: "reporter",
    text: { en: "number of models", zh: "模型数量" },
    miss: 0,
    run: (registry) => registry.models.length,
  }),
  block({
    opcode: "getModelID",
    type: "reporter",
    text: { en: "id of model [MI]", zh: "模型 [MI] 的 ID" },
    args: { MI },
    run: (registry, { MI }) => registry.model(MI).id,
  }),
  block({
    opcode: "getModelIndex",
    type: "reporter",
    text: { en: "number of the model with id [MID]", zh: "ID 为 [MID] 的模型的编号" },
    args: { MID: text(exampleId) },
    miss: -1,
    run: (registry, { MID }) => registry.indexOf(MID),
  }),
];
