import { UNSLICED } from "../../core/time-slices.ts";
import { buildModel } from "../../model/build-model.ts";
import { emptyDraft } from "../../model/draft.ts";
import type { Model } from "../../model/model.ts";
import { Budget, checkLimit } from "../limits.ts";
import type { ModelFile } from "../model-file.ts";
import { finishMeshes } from "../polygons/finish-meshes.ts";
import type { Reading } from "../polygons/reading.ts";
import { TextureFiles } from "../polygons/texture-files.ts";
import { Repairs } from "../repairs.ts";
import { Animation } from "./animation.ts";
import { parseDocument } from "./container/document.ts";
import { readHierarchy } from "./hierarchy.ts";
import { MaterialReader } from "./materials.ts";
import { geometryOf, MeshReader } from "./meshes.ts";
import { warning } from "./problems.ts";
import { readBindPose } from "./skins.ts";
import { readSpace } from "./space.ts";

/** Reads FBX 7, binary or ASCII. */
export async function readFbx(file: ModelFile): Promise<Model> {
  const { slices = UNSLICED } = file;
  const reading: Reading = { budget: new Budget(), repairs: new Repairs() };
  reading.budget.spend("bytes", file.bytes.length);
  const document = parseDocument(file.bytes, reading.budget);
  await slices.yieldIfDue();
  const nodes = readHierarchy(document, reading.repairs);
  const inFileOrder = [...nodes].sort((first, second) => first.position - second.position);
  const roots = nodes.filter(({ parent }) => !parent).map(({ object }) => object);
  const space = readSpace(document.settings, roots);
  const animation = new Animation(document, nodes, space, reading);

  const withMeshes = inFileOrder.filter(({ object }) => geometryOf(object));
  const used = [...new Set(withMeshes.flatMap(({ object }) => object.sourcesOf("Material")))];
  checkLimit("materials", used.length);
  const materialReader = new MaterialReader(document, reading);
  const files = new TextureFiles(file, reading);
  const materials = await Promise.all(
    used.map((object, position) => materialReader.read(object, position, files)),
  ).finally(() => files.close());

  const draft = {
    ...emptyDraft(),
    nodes: animation.drafts,
    materials: materials.map(({ material }) => material),
  };
  const positions = new Map(nodes.map(({ object, position }) => [object, position]));
  const byObject = new Map(used.map((object, position) => [object, materials[position]]));
  const meshReader = new MeshReader(draft, document, positions, byObject, space, reading);
  await slices.map(withMeshes, (node) => meshReader.place(node));
  if (draft.meshes.length === 0) draft.skins = readBindPose(document, positions, space, reading);
  finishMeshes(draft, files, reading);
  draft.clips = await animation.bakeClips(meshReader.blendChannels, slices);

  draft.warnings = reading.repairs.toWarnings();
  const names = inFileOrder
    .filter(({ object }) => object.sourcesOf("Geometry").some(({ type }) => /Surface/.test(type)))
    .map(({ object }) => object.name);
  if (names.length > 0) draft.warnings.push(warning("fbx-surfaces-dropped", { names }));
  return buildModel(draft);
}
