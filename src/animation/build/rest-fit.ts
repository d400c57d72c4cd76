import { quat, vec3 } from "gl-matrix";
import type { Model } from "../../model/model.ts";
import { humanoidOf, LIMBS, SIDES } from "../humanoid.ts";
import { isWithin, restOf } from "../model-space.ts";
import { trunkLean } from "./trunk-lean.ts";

/** How one skeleton's default pose differs from another's. */
export interface RestFit {
  /** Turns the source to face as the target does. */
  readonly facing: quat;
  /** The target's size over the source's. */
  readonly size: number;
  /** For each target node, in model space: what brings it to the source's pose, as from A to T. */
  readonly alignments: readonly quat[];
}

const span = (model: Model, from: number, to: number): vec3 =>
  vec3.subtract(vec3.create(), restOf(model).position(to), restOf(model).position(from));

function spanOfRoles(model: Model, from: string, to: string): vec3 | undefined {
  const bones = humanoidOf(model);
  if (bones.has(from) && bones.has(to)) return span(model, bones.get(from)!, bones.get(to)!);
}

/** In quarter turns, since a default pose may stand a little askew. */
function facingOf(from: Model, to: Model): quat {
  const [source, target] = [from, to].map((model) =>
    spanOfRoles(model, "upperLeg.r", "upperLeg.l"),
  );
  if (!source || !target) return quat.create();
  const angle = Math.atan2(target[0], target[2]) - Math.atan2(source[0], source[2]);
  const quarters = Math.round(angle / (Math.PI / 2));
  return quat.setAxisAngle(quat.create(), [0, 1, 0], (quarters * Math.PI) / 2);
}

function legLength(model: Model): number {
  const thigh = spanOfRoles(model, "upperLeg.l", "lowerLeg.l");
  const shin = spanOfRoles(model, "lowerLeg.l", "foot.l");
  return thigh && shin ? vec3.length(thigh) + vec3.length(shin) : 0;
}

/** By the legs, which decide how far a step goes. Failing that, by all matched bones. */
function sizeOf(from: Model, to: Model, matches: Int32Array): number {
  let [source, target] = [from, to].map(legLength);
  if (source > 0 && target > 0) return target / source;
  source = target = 0;
  from.nodes.parents.forEach((parent, node) => {
    if (parent < 0 || matches[node] < 0 || matches[parent] < 0) return;
    source += vec3.length(span(from, parent, node));
    target += vec3.length(span(to, matches[parent], matches[node]));
  });
  return source > 0 && target > 0 ? target / source : 1;
}

function childBones({ nodes, meshInstances }: Model, node: number): number[] {
  const children = [];
  for (let child = node + 1; child < nodes.subtreeEnds[node]; child = nodes.subtreeEnds[child]) {
    if (!meshInstances.some((meshInstance) => meshInstance.node === child)) children.push(child);
  }
  return children;
}

/** The joint at the far end of each arm and leg bone. */
function limbEnds(model: Model): Map<number, number | undefined> {
  const bones = humanoidOf(model);
  const ends = new Map<number, number | undefined>();
  for (const limb of LIMBS) {
    for (const side of SIDES) {
      const [upper, lower, tip] = limb.map((role) => bones.get(`${role}.${side}`));
      if (upper !== undefined) ends.set(upper, lower);
      if (lower !== undefined) ends.set(lower, tip ?? childBones(model, lower)[0]);
    }
  }
  return ends;
}

/** `matches` is from `matchBones`, and `sources` is its inverse. */
export function fitRests(
  from: Model,
  to: Model,
  matches: Int32Array,
  sources: Int32Array,
): RestFit {
  const facing = facingOf(from, to);
  const bones = humanoidOf(to);
  const roles = new Map([...bones].map(([role, node]) => [node, role]));
  const [sourceEnds, targetEnds] = [from, to].map(limbEnds);
  const endsOf = (source: number, node: number): (number | undefined)[] => {
    if (targetEnds.has(node)) return [sourceEnds.get(source), targetEnds.get(node)];
    // The shape of a back or a foot belongs to the character, and stays.
    if (roles.has(node) || isWithin(to, bones.get("hips") ?? -1, node)) return [];
    const children = childBones(from, source);
    const isChain = children.length === 1 && isWithin(to, matches[children[0]], node);
    return isChain ? [children[0], matches[children[0]]] : [];
  };
  const alignments: quat[] = [];
  to.nodes.parents.forEach((parent, node) => {
    const standsFlat = parent < 0 || roles.get(node)?.startsWith("foot");
    const alignment = (alignments[node] = standsFlat
      ? quat.create()
      : quat.clone(alignments[parent]));
    const sourceLean = trunkLean(from, sources[node]);
    const targetLean = trunkLean(to, node);
    if (sources[node] >= 0 && (sourceLean || targetLean)) {
      quat.multiply(alignment, facing, sourceLean ?? quat.create());
      const undone = quat.multiply(quat.create(), targetLean ?? quat.create(), facing);
      quat.multiply(alignment, alignment, quat.conjugate(undone, undone));
    }
    const [sourceEnd, targetEnd] = sources[node] < 0 ? [] : endsOf(sources[node], node);
    if (sourceEnd === undefined || targetEnd === undefined) return;
    const wanted = vec3.transformQuat(vec3.create(), span(from, sources[node], sourceEnd), facing);
    const present = vec3.transformQuat(vec3.create(), span(to, node, targetEnd), alignment);
    if (vec3.length(wanted) * vec3.length(present) === 0) return;
    vec3.normalize(wanted, wanted);
    vec3.normalize(present, present);
    quat.multiply(alignment, quat.rotationTo(quat.create(), present, wanted), alignment);
  });
  return { facing, size: sizeOf(from, to, matches), alignments };
}
