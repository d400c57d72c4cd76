// Which way a character faces. Each test gives 1 for +Z, -1 for -Z and 0 if it cannot tell.
import { namedBones } from "../../animation/humanoid/bone-names.ts";
import { frontByLength, frontBySides } from "../../animation/humanoid/front.ts";
import type { Vector3 } from "../../core/math.ts";
import type { Model } from "../../model/model.ts";

/** What a file says about where it came from. */
export interface Provenance {
  readonly generator: string;
  readonly extensions: readonly unknown[];
}

/** A front counts as along Z within about 35 degrees. */
const MIN_ALIGNMENT = 0.8;

const alongZ = ([, , z]: Vector3 = [0, 0, 0]): number =>
  Math.abs(z) > MIN_ALIGNMENT ? Math.sign(z) : 0;

/** VRM 0 is specified to face -Z, and VRM 1 to face +Z. */
const byFormat = ({ extensions }: Provenance): number =>
  extensions.includes("VRMC_vrm") ? 1 : -Number(extensions.includes("VRM"));

/** Whether a model has bones or limbs, as a prop or a piece of scenery does not. */
export const isCharacter = (model: Model): boolean =>
  model.skins.length > 0 || namedBones(model, model.nodes.names.keys()).size > 1;

/** The names of sides come last, because artists often name them as seen from the front. */
export function facesBackwards(model: Model, provenance: Provenance): boolean {
  // Blockbench's front is north, which is -Z.
  const isBlockbench = /^Blockbench/.test(provenance.generator);
  const byExporter = -Number(isBlockbench && (isCharacter(model) || model.clips.length > 0));
  return (
    (byFormat(provenance) ||
      alongZ(frontByLength(model)) ||
      byExporter ||
      alongZ(frontBySides(model))) < 0
  );
}
