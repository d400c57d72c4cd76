import { isRecord } from "../../../core/records.ts";
import { failure } from "../../problems.ts";
import type { Entry } from "../container/entry.ts";
import { GLTF_EXTENSIONS } from "./registry.ts";

const READ = GLTF_EXTENSIONS.map(({ name }) => name);

/** Extensions that only refine the look. A model is of use without them, even if it says not. */
const COSMETIC =
  /^KHR_(lights_punctual|materials_(anisotropy|clearcoat|diffuse_transmission|dispersion|ior|iridescence|sheen|specular|transmission|variants|volume))$/;

/** A VRM file is of use as the GLB that it is. */
const AVATAR = /^VRM(C_\w+)?$/;
/** These are read once the model is made, if the file is a VRM or a VRM animation. */
const READ_AVATAR = /^VRM(C_(vrm(_animation)?|springBone(_extended_collider)?|node_constraint))?$/;

/** Refuses a file of another glTF version, or one that needs an extension that is not read. */
export function checkRequirements(root: Entry): void {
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
  const { extensions } = root.json;
  const isVrm = isRecord(extensions) && Object.keys(extensions).some((key) => AVATAR.test(key));
  const unread = namesIn("extensionsRequired").filter(
    (name) => !READ.includes(name) && !(isVrm && READ_AVATAR.test(name)),
  );
  const names = unread.filter((name) => !COSMETIC.test(name) && !AVATAR.test(name));
  if (names.length > 0) throw failure("unknown-extension", { names });
  for (const name of unread) root.note("extension-ignored", name);
}
