// What clips can key besides transforms and whole sets of morph weights. A material's paths follow
// from the table of its properties.
import type { Material, TextureSlot } from "./material.ts";
import { type GltfPlace, MATERIAL_TEXTURES, MTOON, PROPERTY_ROWS } from "./material-properties.ts";
import type { Channel, Clip, MaterialPath, Mesh, Property, PropertyChannel } from "./model.ts";

export const VISIBLE_POINTER = "extensions/KHR_node_visibility/visible";

const pointerTo = ({ extension, path }: GltfPlace): string =>
  (extension ? `extensions/${extension}/` : "") + path!.replace(/\./g, "/");

/** For each path, its JSON pointer from a glTF material. */
export const MATERIAL_POINTERS = new Map([
  ...PROPERTY_ROWS.filter(
    ([, { kind, gltf }]) => kind !== "flag" && kind !== "choice" && gltf?.path,
  ).map(([name, { gltf }]) => [name, pointerTo(gltf!)]),
  ...Object.entries(MATERIAL_TEXTURES).flatMap(([slot, { gltf }]) =>
    ["offset", "rotation", "scale"].map((key) => [
      `${slot}.${key}`,
      `${pointerTo(gltf)}/extensions/KHR_texture_transform/${key}`,
    ]),
  ),
] as [MaterialPath, string][]);

export const isOfMaterial = ({ path }: Property): boolean =>
  MATERIAL_POINTERS.has(path as MaterialPath);

/** Which of its node's morph weights a property is, or -1. */
export const weightOf = ({ path }: Property): number =>
  /^weights\.\d+$/.test(path) ? Number(path.slice("weights.".length)) : -1;

/** Equal for two channels that key the same thing. */
export const targetKey = (each: Pick<Channel, "node" | "path"> | Property): string =>
  `${"node" in each ? each.node : each.target} ${each.path}`;

export const allChannels = (
  clip: Pick<Clip, "channels" | "propertyChannels">,
): readonly (Channel | PropertyChannel)[] =>
  clip.propertyChannels ? [...clip.channels, ...clip.propertyChannels] : clip.channels;

/** The reverse of `allChannels`. */
export function splitChannels(
  all: readonly (Channel | PropertyChannel)[],
): Pick<Clip, "channels" | "propertyChannels"> {
  const channels = all.filter((channel) => "node" in channel);
  const propertyChannels = all.filter((channel) => "target" in channel);
  return propertyChannels.length > 0 ? { channels, propertyChannels } : { channels };
}

/** Empty where the material lacks the texture. */
export function materialValue(material: Material, path: Property["path"]): number[] {
  const [name, key] = path.split(".") as [TextureSlot, "offset"?];
  return [(key ? material[name]?.[key] : material[name]) ?? []].flat() as number[];
}

/** Renderers choose a shader and a pass by these, so 0 in the file switches the effect off for good. */
const SWITCHES: readonly string[] = ["transmission", "sheenColor", "outlineWidth"];
/** These are used up as a model is read or uploaded. */
const FIXED: readonly string[] = ["specularColor", "renderQueueOffset"];
const SLOT_OF_FACTOR: Record<string, TextureSlot | undefined> = {
  normalScale: "normalTexture",
  occlusionStrength: "occlusionTexture",
  shadingShiftScale: "shadingShiftTexture",
};

/** 0 where keys could change nothing that is drawn. */
function materialWidth(material: Material, path: MaterialPath): number {
  const value = materialValue(material, path);
  const slot = SLOT_OF_FACTOR[path];
  const isOff =
    FIXED.includes(path) ||
    (SWITCHES.includes(path) && Math.max(...value) === 0) ||
    (slot && !material[slot]) ||
    (!material.mtoon && MATERIAL_POINTERS.get(path)!.includes(MTOON));
  return isOff ? 0 : value.length;
}

interface Targets {
  readonly nodes: readonly { readonly mesh: number }[];
  readonly meshes: readonly Mesh[];
  readonly materials: readonly Material[];
}

/** How many numbers a property has in a draft: 0 if there is no such thing. */
export function propertyWidth(property: Property, { nodes, meshes, materials }: Targets): number {
  const { target, path } = property;
  if (isOfMaterial(property))
    return materials[target] ? materialWidth(materials[target], path as MaterialPath) : 0;
  if (!nodes[target]) return 0;
  const weight = weightOf(property);
  if (weight < 0) return Number(path === "visible");
  return Number(weight < (meshes[nodes[target].mesh]?.morphNames.length ?? 0));
}

/** A clip's property channels after a change to each, to be spread over the clip. */
export const mapPropertyChannels = (
  { propertyChannels }: Clip,
  change: (channel: PropertyChannel) => PropertyChannel | [],
): Pick<Clip, "propertyChannels"> =>
  propertyChannels ? { propertyChannels: propertyChannels.flatMap(change) } : {};

/** Without the channels whose node, morph, material or texture is gone. */
export const withLiveProperties = (clip: Clip, targets: Targets): Clip => ({
  ...clip,
  ...mapPropertyChannels(clip, (each) => (propertyWidth(each, targets) > 0 ? each : [])),
});
