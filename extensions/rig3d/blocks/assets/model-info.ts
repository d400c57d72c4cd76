import { isEmptyBox } from "../../../../src/core/box.ts";
import type { Primitive } from "../../../../src/model/model.ts";
import { restBounds } from "../../../../src/world/camera/framing.ts";
import type { ModelResource } from "../../../../src/world/model-resource.ts";
import { menuOf } from "../../../shared/block.ts";
import type { ErrorLog } from "../../../shared/error-log.ts";
import { listedClipNames, namesOf } from "../../arguments/model-parts.ts";

export const modelPropertyMenu = menuOf("modelProperty", {
  animations: { en: "animations", zh: "动画" },
  bones: { en: "bones", zh: "骨骼" },
  nodes: { en: "nodes", zh: "节点" },
  meshes: { en: "meshes", zh: "网格" },
  materials: { en: "materials", zh: "材质" },
  morphs: { en: "morphs", zh: "形变" },
  warnings: { en: "warnings", zh: "警告" },
  width: { en: "width", zh: "宽度" },
  height: { en: "height", zh: "高度" },
  depth: { en: "depth", zh: "深度" },
  vertices: { en: "vertex count", zh: "顶点数" },
  triangles: { en: "triangle count", zh: "三角形数" },
});

export type ModelProperty = Extract<
  typeof modelPropertyMenu.items,
  readonly unknown[]
>[number]["value"];

function boneNames({ model: { nodes, skins } }: ModelResource): string[] {
  const joints = new Set(skins.flatMap((skin) => [...skin.joints]));
  return [...nodes.inFileOrder].filter((node) => joints.has(node)).map((node) => nodes.names[node]);
}

function extent(resource: ModelResource, axis: number): number {
  const box = restBounds(resource);
  return isEmptyBox(box) ? 0 : Number((box[axis + 3] - box[axis]).toPrecision(6));
}

const total = ({ rig }: ModelResource, count: (primitive: Primitive) => number): number =>
  rig.skinPalette.submeshes.reduce((sum, submesh) => sum + count(submesh.primitive), 0);

export const MODEL_PROPERTIES: Record<
  ModelProperty,
  (resource: ModelResource, errors: ErrorLog) => readonly string[] | number
> = {
  animations: listedClipNames,
  bones: boneNames,
  nodes: ({ rig }) => rig.nodeNames.names,
  meshes: ({ model }) => namesOf(model.meshes),
  materials: ({ model }) => namesOf(model.materials),
  morphs: ({ model }) => namesOf(model.morphs),
  warnings: ({ model }, errors) => model.warnings.map((problem) => errors.describe(problem)),
  width: (resource) => extent(resource, 0),
  height: (resource) => extent(resource, 1),
  depth: (resource) => extent(resource, 2),
  vertices: (resource) => total(resource, ({ positions }) => positions.length / 3),
  triangles: (resource) =>
    total(resource, ({ mode, indices }) => (mode === "triangles" ? indices.length / 3 : 0)),
};
