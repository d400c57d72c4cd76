import { DEFAULT_MATERIAL } from "../../../model/material.ts";
import type { Model } from "../../../model/model.ts";
import { MaterialUniforms } from "../resources/material-uniforms.ts";
import { MODEL_SHADER } from "../shaders/surface.ts";
import { FEATURE, type Programs } from "./programs.ts";

/** Starts compiling what a model's first picture will probably need. `scene` holds the frame's features. */
export function startPrograms(
  programs: Programs,
  { meshes, materials }: Model,
  scene: number,
): void {
  for (const { material: position, targets } of meshes.flatMap(({ primitives }) => primitives)) {
    const material = materials[position] ?? DEFAULT_MATERIAL;
    if (material.shader || material.alphaMode === "BLEND") continue;
    const features =
      MaterialUniforms.of(material).features |
      (targets.length > 0 ? FEATURE.MORPHS : 0) |
      (material.alphaMode === "MASK" ? FEATURE.CUTOUT : 0);
    programs.start(MODEL_SHADER, scene | FEATURE.SHADED | features);
  }
}
