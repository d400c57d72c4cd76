import { MATRIX } from "../../core/math.ts";
import { isRecord } from "../../core/records.ts";
import type { Material, ModelImage } from "../../model/material.ts";
import type { Marker } from "../../model/model.ts";
import { Budget, checkLimit } from "../limits.ts";
import { Field } from "./field.ts";
import { parseImage, parseMaterial } from "./flat-materials.ts";
import { failure } from "./problems.ts";

/** The newest version that this code reads. A file without the key has version 1. */
const FLAT_VERSION = 2;

type Numbers = readonly number[];

/**
 * A checked file, with the keys of docs/formats/flat-json.md. Lists of numbers are the file's own;
 * one that the file leaves out is empty.
 */
export interface FlatFile {
  readonly version: number;
  readonly model_id: string;
  readonly meshes: readonly FlatMesh[];
  readonly skeletons: FlatSkeleton;
  readonly animations: readonly FlatClip[];
  readonly materials: readonly Material[];
  readonly images: readonly ModelImage[];
}

export interface FlatMesh {
  readonly name: string;
  readonly mat: string;
  /** Possibly empty. */
  readonly tex: string;
  /** A position in `materials`, or -1. */
  readonly material: number;
  readonly v: Numbers;
  readonly uv: Numbers;
  readonly n: Numbers;
  readonly col: Numbers;
  readonly b_idx: Numbers;
  readonly b_wt: Numbers;
  /** Never empty. In a file without bones it is [0], which names no bone. */
  readonly handles: Numbers;
  readonly morphs: readonly FlatMorph[];
}

export interface FlatMorph {
  readonly name: string;
  readonly weight: number;
  readonly corners: Numbers;
  readonly v: Numbers;
  readonly n: Numbers;
}

export interface FlatSkeleton {
  readonly bone_count: number;
  readonly bone_names: readonly string[];
  /** In any order, without a loop. */
  readonly parent_indices: Numbers;
  readonly all_bind_matrices: Numbers;
}

export interface FlatClip {
  readonly name: string;
  readonly duration: number;
  readonly tracks: readonly FlatTrack[];
  readonly morph_tracks: readonly FlatMorphTrack[];
  readonly markers: readonly Marker[];
}

interface FlatKeys {
  readonly interpolation: "LINEAR" | "STEP";
  /** Possibly empty; never decreasing. */
  readonly times: Numbers;
}

export interface FlatTrack extends FlatKeys {
  readonly b_idx: number;
  readonly t: Numbers;
  readonly r: Numbers;
  readonly s: Numbers;
}

export interface FlatMorphTrack extends FlatKeys {
  readonly mesh: number;
  readonly weights: Numbers;
}

/** Tells flat JSON, even a damaged file, from glTF and from other JSON. */
export function isFlat(json: unknown): boolean {
  if (!isRecord(json) || "asset" in json) return false;
  if ("skeletons" in json || "model_id" in json) return true;
  return Array.isArray(json.meshes) && isRecord(json.meshes[0]) && "v" in json.meshes[0];
}

export function parseFlat(json: unknown): FlatFile {
  const file = new Field(json);
  const version = file.get("version").or(1).number();
  if (version > FLAT_VERSION)
    throw failure("flat-newer-version", { version, newest: FLAT_VERSION });
  const budget = new Budget();
  checkLimit("primitives", file.get("meshes").length);
  budget.spend("nodes", file.get("meshes").length);
  const skeletons = parseSkeleton(file.get("skeletons"), budget);
  const optionalItems = (name: string): Field[] => file.get(name).or([]).items();
  const images = optionalItems("images").map((image) => parseImage(image, budget));
  const materials = optionalItems("materials").map((material) => parseMaterial(material, images));
  const meshes = optionalItems("meshes").map((mesh) =>
    parseMesh(mesh, skeletons.bone_count, materials.length, budget),
  );
  const clips = file.get("animations").or({}).entries();
  return {
    version,
    model_id: file.get("model_id").or("").text(),
    meshes,
    skeletons,
    animations: clips.map(([name, clip]) => parseClip(name, clip, skeletons, meshes, budget)),
    materials,
    images,
  };
}

function parseSkeleton(skeleton: Field, budget: Budget): FlatSkeleton {
  const names = skeleton.get("bone_names").or([]);
  const count = skeleton.get("bone_count").or(names.length).number();
  budget.spend("nodes", names.ofLength(count).length);
  const parentsField = skeleton.get("parent_indices").or([]).ofLength(count);
  const parents = parentsField.indices(count, -1);
  const reachedFrom = new Int32Array(count).fill(-1);
  for (let start = 0; start < count; start++) {
    let bone = start;
    for (; bone >= 0 && reachedFrom[bone] < 0; bone = parents[bone]) reachedFrom[bone] = start;
    if (bone >= 0 && reachedFrom[bone] === start)
      throw failure("flat-parent-loop", { key: parentsField.item(bone).key });
  }
  const matrices = skeleton.get("all_bind_matrices").or([]);
  return {
    bone_count: count,
    bone_names: names.items().map((name) => name.text()),
    parent_indices: parents,
    all_bind_matrices: matrices.ofLength(count * MATRIX).numbers(),
  };
}

function parseMesh(mesh: Field, bones: number, materials: number, budget: Budget): FlatMesh {
  const positions = mesh.get("v").or([]);
  const { key, length } = positions;
  if (length % 9 !== 0) throw failure("flat-wrong-multiple", { key, length, multiple: 9 });
  const corners = length / 3;
  budget.spend("vertices", corners);
  const stream = (name: string, width: number): Field =>
    mesh.get(name).optionalOfLength(corners * width);
  const listed = mesh.get("handles").or([]).indices(Math.max(bones, 1));
  budget.spend("joints", listed.length);
  const handles = listed.length > 0 ? listed : [0];
  const slots = stream("b_idx", 4).indices(handles.length);
  const morphs = mesh.get("morphs").or([]);
  checkLimit("morphTargets", morphs.length);
  budget.spend("morphVertices", morphs.length * corners);
  const weights = stream("b_wt", 4).numbers();
  // One of the pair without the other would skin the mesh by guesswork.
  mesh.get("b_wt").or([]).ofLength(Math.max(slots.length, weights.length));
  mesh.get("b_idx").or([]).ofLength(weights.length);
  return {
    name: mesh.get("name").or("").text(),
    mat: mesh.get("mat").or("Default").text(),
    tex: mesh.get("tex").or("").text(),
    material: mesh.get("material").or(-1).index(materials, -1),
    v: positions.numbers(),
    uv: stream("uv", 2).numbers(),
    n: stream("n", 3).numbers(),
    col: stream("col", 4).numbers(),
    b_idx: slots,
    b_wt: weights,
    handles,
    morphs: morphs.items().map((morph) => parseMorph(morph, corners)),
  };
}

function parseMorph(morph: Field, cornerCount: number): FlatMorph {
  const corners = morph.get("corners").indices(cornerCount);
  const length = corners.length * 3;
  return {
    name: morph.get("name").or("").text(),
    weight: morph.get("weight").or(0).number(),
    corners,
    v: morph.get("v").ofLength(length).numbers(),
    n: morph.get("n").optionalOfLength(length).numbers(),
  };
}

function parseKeys(track: Field, budget: Budget): FlatKeys {
  const field = track.get("times");
  budget.spend("channels", 1);
  budget.spend("keys", field.length);
  const times = field.numbers();
  const backwards = times.findIndex((time, at) => at > 0 && time < times[at - 1]);
  if (backwards >= 0) throw failure("flat-time-goes-back", { key: field.item(backwards).key });
  return { interpolation: track.get("interpolation").choice("LINEAR", "STEP"), times };
}

function parseClip(
  name: string,
  clip: Field,
  skeleton: FlatSkeleton,
  meshes: readonly FlatMesh[],
  budget: Budget,
): FlatClip {
  const optionalItems = (key: string): Field[] => clip.get(key).or([]).items();
  const tracks = optionalItems("tracks").map((track): FlatTrack => {
    const keys = parseKeys(track, budget);
    const values = (key: string, width: number): Numbers =>
      track
        .get(key)
        .optionalOfLength(keys.times.length * width)
        .numbers();
    const b_idx = track.get("b_idx").index(skeleton.bone_count);
    return { ...keys, b_idx, t: values("t", 3), r: values("r", 4), s: values("s", 3) };
  });
  const morph_tracks = optionalItems("morph_tracks").map((track): FlatMorphTrack => {
    const keys = parseKeys(track, budget);
    const mesh = track.get("mesh").index(meshes.length);
    const length = keys.times.length * meshes[mesh].morphs.length;
    return { ...keys, mesh, weights: track.get("weights").ofLength(length).numbers() };
  });
  const markers = optionalItems("markers").map((marker) => ({
    name: marker.get("name").text(),
    time: marker.get("time").number(),
  }));
  const lastKey = [...tracks, ...morph_tracks].reduce(
    (last, { times }) => Math.max(last, times[times.length - 1] ?? 0),
    0,
  );
  const duration = clip.get("duration").or(lastKey);
  if (duration.number() < 0) throw failure("flat-time-goes-back", { key: duration.key });
  return { name, duration: duration.number(), tracks, morph_tracks, markers };
}
