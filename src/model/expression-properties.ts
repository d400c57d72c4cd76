import { materialValue, propertyWidth, targetKey } from "./animated-properties.ts";
import type { Expression } from "./avatar.ts";
import { TEXTURE_SLOTS } from "./material.ts";
import type { MaterialPath, Model, Property } from "./model.ts";
import { SLOT } from "./pose.ts";

/** A material's value that an expression reaches at full weight. */
export interface PropertyBind extends Property {
  readonly value: readonly number[];
}

const RENAMED: Partial<Record<string, MaterialPath>> = {
  color: "baseColor",
  emissionColor: "emissive",
};

/** An expression's colour and texture binds. The material may lack some of these properties. */
export const propertyBindsOf = ({ colors, textures }: Expression): PropertyBind[] => [
  ...colors.map(({ material, property, value }) => {
    return { target: material, path: RENAMED[property] ?? (property as MaterialPath), value };
  }),
  // A matcap is looked up by the normal, and not by UVs.
  ...textures.flatMap((bind) =>
    TEXTURE_SLOTS.filter((slot) => slot !== "matcapTexture").flatMap((slot) =>
      (["offset", "scale"] as const).map((key) => {
        return { target: bind.material, path: `${slot}.${key}` as const, value: bind[key] };
      }),
    ),
  ),
];

/** Gives the material values that expressions change a place in the pose, after all else. */
export function withExpressionProperties(model: Model): Model {
  const known = new Set(model.properties.map(targetKey));
  const targets = { ...model, nodes: [] };
  const added = (model.avatar?.expressions ?? [])
    .flatMap(propertyBindsOf)
    .filter((bind) => propertyWidth(bind, targets) > 0)
    .filter((bind) => !known.has(targetKey(bind)) && known.add(targetKey(bind)))
    .map(({ target, path }, index) => ({ target, path, at: model.rest.length + index * SLOT }));
  if (added.length === 0) return model;
  const rest = new Float32Array(model.rest.length + added.length * SLOT);
  rest.set(model.rest);
  for (const { target, path, at } of added)
    rest.set(materialValue(model.materials[target], path), at);
  return { ...model, rest, properties: [...model.properties, ...added] };
}
