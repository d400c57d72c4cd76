import { IDENTITY } from "../../src/core/math.ts";
import {
  type FlatFile,
  type FlatMesh,
  isFlat,
  parseFlat,
} from "../../src/formats/flat/flat-file.ts";
import { flatToModel } from "../../src/formats/flat/read-flat.ts";
import type { Model } from "../../src/model/model.ts";
import { loadedModel, type LoadedModel, type MeshSource } from "../conf-engine/loaded-model.ts";
import { matrixAt } from "../conf-engine/numbers.ts";
import { failure } from "./problems.ts";

function parse(source: string): FlatFile {
  // This also removes a byte order mark.
  const text = source.trim();
  if (!text.startsWith("{")) throw failure("not-flat-text");
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw failure("flat-text-broken", { detail: (error as Error).message });
  }
  if (!isFlat(json)) throw failure("not-flat-text");
  return parseFlat(json);
}

/** Closures that are made together share their variables, so these are kept from the vertices. */
const factsOf = ({ mat, tex }: FlatMesh): MeshSource["facts"] =>
  new Map([
    ["material_name", () => mat],
    ["texture_name", () => tex || "None"],
  ]);

function meshSource(
  mesh: FlatMesh,
  { skins: [skin], meshInstances }: Model,
  index: number,
): MeshSource {
  const streams = {
    position: mesh.v,
    uv: mesh.uv,
    bone_indices: mesh.b_idx,
    bone_weights: mesh.b_wt,
  };
  return {
    name: mesh.name,
    facts: factsOf(mesh),
    // Without bones, a mesh follows its own node, which never moves.
    handles: mesh.handles.map((bone) =>
      skin
        ? { node: skin.joints[bone], inverseBind: matrixAt(skin.inverseBinds, bone) }
        : { node: meshInstances[index].node, inverseBind: IDENTITY },
    ),
    streams: new Map(Object.entries(streams).map(([name, numbers]) => [name, () => numbers])),
  };
}

/** Loads the text of a flat JSON file. */
export function readScene(source: string): LoadedModel {
  const file = parse(source);
  // The blocks report the file's own streams, so no vertex needs welding or a normal.
  const meshes = file.meshes.map((mesh) => ({ ...mesh, v: [] }));
  const model = flatToModel({ ...file, meshes, images: [] });
  const bones = model.nodes.inFileOrder.subarray(0, file.skeletons.bone_count);
  return loadedModel({
    id: file.model_id,
    model,
    meshes: file.meshes.map((mesh, index) => meshSource(mesh, model, index)),
    clips: new Map(model.clips.map((clip) => [clip.fileName, clip])),
    nodeNames: model.nodes.fileNames,
    bones,
    tracked: bones,
    deltasPersist: true,
  });
}
