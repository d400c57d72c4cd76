import { isRecord } from "../../../core/records.ts";
import { failure } from "../../problems.ts";
import type { Entry } from "../container/entry.ts";

const READ = [
  "EXT_meshopt_compression",
  "EXT_texture_webp",
  "KHR_draco_mesh_compression",
  "KHR_materials_emissive_strength",
  "KHR_materials_pbrSpecularGlossiness",
  "KHR_materials_unlit",
  "KHR_mesh_quantization",
  "KHR_meshopt_compression",
  "KHR_node_visibility",
  "KHR_texture_transform",
  // A texture that has only one of these gets a warning of its own.
  "EXT_texture_avif",
  "KHR_texture_basisu",
];

/** Extensions that only refine the look. A model is of use without them, even if it says not. */
const COSMETIC =
  /^KHR_(lights_punctual|materials_(anisotropy|clearcoat|diffuse_transmission|dispersion|ior|iridescence|sheen|specular|transmission|variants|volume))$/;

/** A VRM file is read as the GLB that it is. */
const AVATAR = /^VRM(C_\w+)?$/;

/** Without this, most copies of a mesh are missing, which deserves a word. */
const INSTANCING = "EXT_mesh_gpu_instancing";

/** Refuses a file of another glTF version, or one that needs an extension that is not read. */
export function checkFeatures(root: Entry): void {
  const { version, minVersion } = root.childOrEmpty("asset").json;
  const stated = minVersion ?? version;
  if (typeof stated === "string" || typeof stated === "number") {
    const readable = minVersion ? /^2(\.0)*$/ : /^2(\.|$)/;
    if (!readable.test(String(stated))) throw failure("gltf-version", { version: String(stated) });
  } else if (isRecord(root.json.nodes) || isRecord(root.json.meshes)) {
    throw failure("gltf-version", { version: "1.0" });
  } else root.note("values-ignored", "asset.version");

  const namesIn = (key: string): string[] =>
    root.array(key).filter((name) => typeof name === "string");
  const unread = namesIn("extensionsRequired").filter((name) => !READ.includes(name));
  const names = unread.filter((name) => !COSMETIC.test(name) && !AVATAR.test(name));
  if (names.length > 0) throw failure("unknown-extension", { names });
  if (namesIn("extensionsUsed").includes(INSTANCING)) unread.push(INSTANCING);
  for (const name of unread) root.note("extension-ignored", name);
}
