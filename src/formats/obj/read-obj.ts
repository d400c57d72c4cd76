import { buildModel } from "../../model/build-model.ts";
import { type Draft, draftNode, emptyDraft } from "../../model/draft.ts";
import type { Model } from "../../model/model.ts";
import { Budget, checkLimit } from "../limits.ts";
import type { ModelFile } from "../model-file.ts";
import { finishMeshes } from "../polygons/finish-meshes.ts";
import {
  type Attribute,
  linearColors,
  type Polygons,
  PrimitiveBuilder,
} from "../polygons/polygon-mesh.ts";
import { withAllNormals } from "../polygons/polygon-normals.ts";
import { makeFinite, type Reading } from "../polygons/reading.ts";
import { TextureFiles } from "../polygons/texture-files.ts";
import { Repairs } from "../repairs.ts";
import { readMaterials } from "./materials.ts";
import { ObjParser } from "./parse-obj.ts";
import { failure, warning } from "./problems.ts";

/** Reads Wavefront OBJ, with the MTL libraries and the pictures that it names. */
export async function readObj(file: ModelFile): Promise<Model> {
  const reading: Reading = { budget: new Budget(), repairs: new Repairs() };
  reading.budget.spend("bytes", file.bytes.length);
  const obj = new ObjParser(file.bytes, reading.budget);
  const parts = [...obj.groups.values()].flatMap((group) => [...group.parts.values()]);
  const names = [...new Set(parts.map(({ material }) => material))].filter(Boolean);
  const draft = emptyDraft();
  await file.slices?.yieldIfDue();
  addMeshes(draft, obj, names, reading);
  if (draft.meshes.length === 0) throw failure("obj-no-shapes");

  const files = new TextureFiles(file, reading);
  const { materials, warnings } = await readMaterials(names, obj.libraries, files, reading).finally(
    () => files.close(),
  );
  draft.materials = materials;
  finishMeshes(draft, files, reading);
  draft.warnings = [...warnings, ...reading.repairs.toWarnings()];
  if (obj.garbled) draft.warnings.push(warning("obj-not-utf8", { name: obj.garbled }));
  if (obj.hasCurves) draft.warnings.push(warning("obj-curves-dropped"));
  return buildModel(draft);
}

/** An object is a node, and so is each group. An object's only group needs no node of its own. */
function addMeshes(draft: Draft, obj: ObjParser, materials: string[], reading: Reading): void {
  const attribute = (
    values: Float32Array,
    width: number,
    indices: number[],
    name: string,
  ): Attribute => ({
    values: makeFinite(values, name, reading),
    indices: new Int32Array(indices).map((index) =>
      index >= 0 && index < values.length / width ? index : -1,
    ),
  });
  const polygons: Polygons = {
    points: makeFinite(new Float32Array(obj.points), "v", reading),
    corners: new Int32Array(obj.corners),
    starts: new Int32Array(obj.starts),
  };
  const given = attribute(new Float32Array(obj.normals), 3, obj.cornerNormals, "vn");
  const groupOf = (face: number): number => obj.smoothingGroups[face];
  const normals = withAllNormals(polygons, given, () => groupOf, reading.budget);
  const uvs = attribute(new Float32Array(obj.uvs), 2, obj.cornerUvs, "vt");
  // Scanners write colours from 0 to 255.
  const isBytes = obj.colors.some((value) => value > 2);
  const fractions = obj.colors.map((value, at) => (isBytes && at % 4 < 3 ? value / 255 : value));
  const colors =
    fractions.length > 0 ? attribute(linearColors(fractions), 4, obj.corners, "v") : undefined;

  const builder = new PrimitiveBuilder(polygons, reading.budget);
  const positions = new Map(materials.map((name, position) => [name, position]));
  const groupCounts = new Map<string, number>();
  for (const { object } of obj.groups.values()) {
    groupCounts.set(object, (groupCounts.get(object) ?? 0) + 1);
  }
  const objectNodes = new Map<string, number>();
  const objectNode = (name: string): number => {
    if (!objectNodes.has(name)) objectNodes.set(name, draft.nodes.push(draftNode({ name })) - 1);
    return objectNodes.get(name)!;
  };
  for (const group of obj.groups.values()) {
    const primitives = [...group.parts.values()].flatMap(({ mode, faces, hasUvs, material }) => {
      const attributes = {
        normals: mode === "triangles" ? normals : undefined,
        uvs: hasUvs ? [uvs] : [],
        colors,
      };
      return builder.build(mode, faces, attributes, positions.get(material) ?? -1) ?? [];
    });
    if (primitives.length === 0) continue;
    const parent = group.object ? objectNode(group.object) : -1;
    const isWhole = parent >= 0 && (!group.name || groupCounts.get(group.object) === 1);
    const name = isWhole ? group.object : group.name;
    const mesh = draft.meshes.push({ name, fileName: name, primitives, morphNames: [] }) - 1;
    if (isWhole) draft.nodes[parent].mesh = mesh;
    else checkLimit("nodes", draft.nodes.push(draftNode({ name, parent, mesh })));
  }
}
