import { choice, type Menu, text } from "../shared/block.ts";
import { findList, listMenu, replaceItems } from "../turbowarp/lists.ts";
import { block, MI, MSI, type RegistryBlock } from "./declare.ts";
import type { LoadedMesh } from "./loaded-model.ts";
import { EMPTY_TEXT, roundInto } from "./numbers.ts";

export const MESH_LABELS = {
  name: { en: "name", zh: "名称" },
  material_name: { en: "material name", zh: "材质名称" },
  texture_name: { en: "texture name", zh: "贴图名称" },
  position: { en: "positions", zh: "顶点位置" },
  uv: { en: "UVs", zh: "UV" },
};
export const BONE_INDICES = { en: "bone indices", zh: "骨骼索引" };
export const BONE_WEIGHTS = { en: "bone weights", zh: "骨骼权重" };
export const CURRENT = { en: "current", zh: "当前" };
export const ORIGINAL = { en: "original", zh: "初始" };

const isOriginal = (type: string): boolean =>
  type === "original" || type === "初始" || type === "默认";

const factOf = (mesh: LoadedMesh, info: string): string | number | undefined =>
  info === "name" ? mesh.name : mesh.facts.get(info)?.();

/** A list that is filled every frame keeps its array. */
function fillList(list: VM.ListVariable, values: ArrayLike<number>): void {
  const items = list.value.length === values.length ? (list.value as number[]) : [];
  replaceItems(list, roundInto(items, values));
}

export function meshBlocks(exampleName: string, meshMenu: Menu, poseMenu: Menu): RegistryBlock[] {
  const [INFO, TYPE, LIST] = [choice(meshMenu), choice(poseMenu), choice(listMenu)];
  return [
    block({
      opcode: "getMeshCount",
      type: "reporter",
      text: { en: "number of meshes in model [MI]", zh: "模型 [MI] 的网格数量" },
      help: { en: "How many meshes a model has.", zh: "模型有多少个网格。" },
      args: { MI },
      miss: 0,
      run: (registry, { MI }) => registry.model(MI).meshes.length,
    }),
    block({
      opcode: "getMeshIndex",
      type: "reporter",
      text: {
        en: "number of the mesh named [MN] in model [MI]",
        zh: "模型 [MI] 中名为 [MN] 的网格的编号",
      },
      help: {
        en: "A mesh's number, or -1 if no mesh has that name.",
        zh: "网格的编号；没有这个名称的网格时是 -1。",
      },
      args: { MI, MN: text(exampleName) },
      miss: -1,
      run: (registry, { MI, MN }) => registry.model(MI).meshes.findIndex(({ name }) => name === MN),
    }),
    block({
      opcode: "getMeshInfo",
      type: "reporter",
      text: { en: "[INFO] of mesh [MSI] in model [MI]", zh: "模型 [MI] 中网格 [MSI] 的 [INFO]" },
      help: {
        en: "One of a mesh's names, or one kind of its vertex data as a JSON array.",
        zh: "网格的某个名称，或它的一种顶点数据（JSON 数组）。",
      },
      args: { MI, MSI, INFO },
      run(registry, { MI, MSI, INFO }) {
        const mesh = registry.mesh(MI, MSI);
        return factOf(mesh, INFO) ?? mesh.streamText(INFO);
      },
    }),
    block({
      opcode: "getMeshInfoToList",
      type: "command",
      text: {
        en: "put [INFO] of mesh [MSI] in model [MI] into list [LIST]",
        zh: "把模型 [MI] 中网格 [MSI] 的 [INFO] 放入列表 [LIST]",
      },
      help: {
        en: "Replaces a list's items with one of a mesh's names, or one kind of its vertex data.",
        zh: "用网格的某个名称或一种顶点数据替换列表的内容。",
      },
      args: { MI, MSI, INFO, LIST },
      run(registry, { MI, MSI, INFO, LIST }, target) {
        const mesh = registry.mesh(MI, MSI);
        const list = findList(LIST, target);
        const fact = factOf(mesh, INFO);
        if (fact === undefined) fillList(list, mesh.stream(INFO));
        else replaceItems(list, [fact]);
      },
    }),
    block({
      opcode: "getSkinningMatrices",
      type: "reporter",
      text: {
        en: "[TYPE] bone matrices of mesh [MSI] in model [MI]",
        zh: "模型 [MI] 中网格 [MSI] 的 [TYPE] 骨骼矩阵",
      },
      help: {
        en: "The matrices of the bones that a mesh uses, as one JSON array.",
        zh: "网格用到的所有骨骼的矩阵，合成一个 JSON 数组。",
      },
      args: { MI, MSI, TYPE },
      miss: EMPTY_TEXT,
      run: (registry, { MI, MSI, TYPE }) => registry.mesh(MI, MSI).matricesText(isOriginal(TYPE)),
    }),
    block({
      opcode: "getSkinningMatricesToList",
      type: "command",
      text: {
        en: "put [TYPE] bone matrices of mesh [MSI] in model [MI] into list [LIST]",
        zh: "把模型 [MI] 中网格 [MSI] 的 [TYPE] 骨骼矩阵放入列表 [LIST]",
      },
      help: {
        en: "Replaces a list's items with the matrices of the bones that a mesh uses, ready for Simple3D.",
        zh: "用网格用到的骨骼的矩阵替换列表的内容，可以直接交给 Simple3D。",
      },
      args: { MI, MSI, TYPE, LIST },
      run(registry, { MI, MSI, TYPE, LIST }, target) {
        const matrices = registry.mesh(MI, MSI).matrices(isOriginal(TYPE));
        fillList(findList(LIST, target), matrices);
      },
    }),
  ];
}
