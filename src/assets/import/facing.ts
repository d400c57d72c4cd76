// Which way a character faces. Each test gives 1 for +Z, -1 for -Z and 0 if it cannot tell.
import { vec3 } from "gl-matrix";
import { namedBones, withoutPrefix } from "../../animation/humanoid/bone-names.ts";
import { LIMBS } from "../../animation/humanoid/bones.ts";
import { humanoidOf } from "../../animation/humanoid/humanoid.ts";
import { restOf } from "../../animation/model-space.ts";
import type { Model } from "../../model/model.ts";

/** What a file says about where it came from. */
export interface Provenance {
  readonly generator: string;
  readonly extensions: readonly unknown[];
}

const [X, Z] = [0, 2];
/** A span counts as along an axis within about 35 degrees. */
const MIN_ALIGNMENT = 0.8;

/** The sign of the span between two nodes, if it runs along the axis. */
function signAlong(model: Model, axis: number, from = -1, to = -1): number {
  if (from < 0 || to < 0) return 0;
  const rest = restOf(model);
  const span = vec3.subtract([0, 0, 0], rest.position(to), rest.position(from));
  const isAlong = Math.abs(span[axis]) > Math.max(MIN_ALIGNMENT * vec3.length(span), 1e-6);
  return isAlong ? Math.sign(span[axis]) : 0;
}

const majorityOf = (signs: number[]): number => Math.sign(signs.reduce((a, b) => a + b, 0));

/** An animal's head is ahead of its tail, and its forelegs are ahead of its hind legs. */
function byLength(model: Model): number {
  const bones = humanoidOf(model);
  const names = model.nodes.names.map(withoutPrefix);
  const named = (pattern: RegExp): number => names.findIndex((name) => pattern.test(name));
  return majorityOf([
    signAlong(model, Z, named(/^([a-z]+[-_. ])?tail[-_. \d]*$/i), bones.get("head")),
    signAlong(model, Z, bones.get("hips"), bones.get("head")),
    signAlong(model, Z, bones.get("leftUpperLeg"), bones.get("leftUpperArm")),
  ]);
}

/** Facing +Z, a character has its left side towards +X. */
function bySides(model: Model): number {
  const bones = humanoidOf(model);
  return majorityOf(
    LIMBS.flat().map((role) =>
      signAlong(model, X, bones.get(`right${role}`), bones.get(`left${role}`)),
    ),
  );
}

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
  return (byFormat(provenance) || byLength(model) || byExporter || bySides(model)) < 0;
}
