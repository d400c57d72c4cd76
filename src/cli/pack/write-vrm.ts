import { splitGlb } from "../../formats/gltf/container/glb.ts";
import { NODE_CONSTRAINT } from "../../formats/vrm/constraints.ts";
import { EXTENDED_COLLIDER } from "../../formats/vrm/springs.ts";
import type { Draft } from "../../model/draft.ts";
import { type Json, jsonOf, listOf, recordOf } from "../disk/file-json.ts";
import { type VrmJson, vrmJsonOf } from "./vrm-json.ts";

/** The GLB's header, and that of its first chunk. */
const JSON_START = 20;

/** Puts VRM data into a glTF's JSON. */
export function addVrm(json: Json, vrm: VrmJson): void {
  json.extensions = { ...recordOf(json.extensions), ...vrm.extensions };
  for (const { node, extensions, children: first } of vrm.nodes) {
    const entry = recordOf(listOf(json.nodes)[node]);
    if (extensions) entry.extensions = { ...recordOf(entry.extensions), ...extensions };
    if (first) entry.children = [...new Set([...first, ...listOf(entry.children)])];
  }
}

/** The VRM extensions that a glTF's JSON has data for, whatever it declares. */
export function vrmExtensionsIn(json: Json): string[] {
  const namesOn = (holder: unknown): string[] => Object.keys(recordOf(recordOf(holder).extensions));
  const { colliders } = recordOf(recordOf(json.extensions).VRMC_springBone);
  const known = ["VRM", "VRMC_vrm", "VRMC_vrm_animation", "VRMC_springBone"];
  const present = new Set([json, ...listOf(json.nodes), ...listOf(colliders)].flatMap(namesOn));
  return [...known, NODE_CONSTRAINT, EXTENDED_COLLIDER].filter((name) => present.has(name));
}

/** The GLB that was written from a draft, with the draft's avatar. glTF-Transform has no VRM. */
export function withVrm(glb: Uint8Array, draft: Draft): Uint8Array {
  if (!draft.avatar) return glb;
  const json = jsonOf(glb);
  addVrm(json, vrmJsonOf(draft.avatar, draft));
  json.extensionsUsed = [...listOf(json.extensionsUsed), ...vrmExtensionsIn(json)];
  return withJson(glb, json);
}

/** A GLB with its JSON replaced. */
export function withJson(glb: Uint8Array, json: Json): Uint8Array {
  const text = Buffer.from(JSON.stringify(json));
  const padding = Buffer.alloc(-text.length & 3, " ");
  const rest = glb.subarray(JSON_START + splitGlb(glb).json.length);
  const bytes = Buffer.concat([glb.subarray(0, JSON_START), text, padding, rest]);
  bytes.writeUInt32LE(bytes.length, 8);
  bytes.writeUInt32LE(text.length + padding.length, 12);
  return bytes;
}
