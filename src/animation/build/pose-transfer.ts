import { mat3, mat4, quat, vec3 } from "gl-matrix";
import type { Model } from "../../model/model.ts";
import { ROTATION, SCALE, TRANSLATION } from "../../model/pose.ts";
import { humanoidOf } from "../humanoid.ts";
import { isWithin, ModelSpace, restOf } from "../model-space.ts";
import { matchBones } from "./match-bones.ts";
import { fitRests, type RestFit } from "./rest-fit.ts";

interface Link {
  readonly source: number;
  readonly node: number;
  /** From the source bone's axes to the target bone's. */
  readonly axes: quat;
  /** For each of the target bone's axes, the source bone's axis that lies nearest to it. */
  readonly scaleAxes: readonly number[];
  /** From a move in the source's parent to one in the target's. Null for a bone that is placed. */
  readonly moves: mat3 | null;
  /** The target node that a placed bone keeps with, as a foot that has no leg for a parent. */
  readonly carrier: number;
}

const turn = quat.create();
const point = vec3.create();
const inverse = mat4.create();

function nearestAbove({ nodes }: Model, node: number, partners: Int32Array): number {
  let above = nodes.parents[node];
  while (above >= 0 && partners[above] < 0) above = nodes.parents[above];
  return above;
}

/** Poses one skeleton like another: each bone turns in model space as its match does. */
export class PoseTransfer {
  readonly source: ModelSpace;
  readonly target: ModelSpace;
  readonly matches: Int32Array;
  private readonly fit: RestFit;
  /** By target node, in the source's order. */
  private readonly links = new Map<number, Link>();

  constructor(
    private readonly from: Model,
    private readonly to: Model,
  ) {
    this.source = new ModelSpace(from);
    this.target = new ModelSpace(to);
    this.matches = matchBones(from, to);
    const sources = new Int32Array(to.nodes.count).fill(-1);
    this.matches.forEach((node, source) => node >= 0 && (sources[node] = source));
    this.fit = fitRests(from, to, this.matches, sources);
    this.matches.forEach((node, source) => {
      if (node >= 0) this.links.set(node, this.link(source, nearestAbove(to, node, sources)));
    });
  }

  /** Reads `source.pose` and writes `target.pose`. */
  apply(): void {
    const { source, target, to } = this;
    source.update();
    target.pose.set(to.rest);
    for (let node = 0; node < to.nodes.count; node++) {
      const link = this.links.get(node);
      if (link) this.follow(link);
      target.update(node, node + 1);
    }
    for (const link of this.links.values()) if (!link.moves) this.place(link);
  }

  private link(source: number, matchedAbove: number): Link {
    const { from, to, matches } = this;
    const { facing, size, alignments } = this.fit;
    const node = matches[source];
    const axes = quat.multiply(quat.create(), facing, restOf(from).rotation(source));
    quat.multiply(axes, quat.conjugate(axes, axes), alignments[node]);
    quat.multiply(axes, axes, restOf(to).rotation(node));
    const basis = Array.from(mat3.fromQuat(mat3.create(), axes), Math.abs);
    const scaleAxes = [0, 3, 6].map((at) => {
      const column = basis.slice(at, at + 3);
      return column.indexOf(Math.max(...column));
    });

    const hips = humanoidOf(to).get("hips") ?? -1;
    const isTrunk = (above: number): boolean =>
      above < 0 || (above !== hips && isWithin(to, hips, above));
    if (isTrunk(matchedAbove)) {
      const carrier = matches[nearestAbove(from, source, matches)] ?? -1;
      const carried = node !== hips && !isTrunk(carrier);
      return { source, node, axes, scaleAxes, moves: null, carrier: carried ? carrier : -1 };
    }
    const parent = to.nodes.parents[node];
    const moves = mat3.fromMat4(mat3.create(), restOf(from).matrix(from.nodes.parents[source]));
    quat.multiply(turn, quat.conjugate(turn, alignments[parent]), facing);
    mat3.multiply(moves, mat3.fromQuat(mat3.create(), turn), moves);
    mat3.multiply(moves, restOf(to).into(parent), moves);
    // A source bone that hangs from something else moves for reasons that the target does not share.
    const hangsAlike = matches[nearestAbove(from, source, matches)] === matchedAbove;
    mat3.multiplyScalar(moves, moves, hangsAlike ? size : 0);
    return { source, node, axes, scaleAxes, moves, carrier: -1 };
  }

  private follow({ source: bone, node, axes, scaleAxes, moves }: Link): void {
    const { source, target } = this;
    const rest = restOf(this.from);
    const rotation = target.local(node, ROTATION);
    quat.conjugate(turn, target.rotation(this.to.nodes.parents[node]));
    quat.multiply(turn, turn, this.fit.facing);
    quat.multiply(turn, turn, source.rotation(bone));
    quat.normalize(rotation, quat.multiply(turn, turn, axes));
    const scale = target.local(node, SCALE);
    scaleAxes.forEach((sourceAxis, axis) => {
      const atRest = rest.local(bone, SCALE)[sourceAxis];
      if (atRest !== 0) scale[axis] *= source.local(bone, SCALE)[sourceAxis] / atRest;
    });
    if (!moves) return;
    const translation = target.local(node, TRANSLATION);
    vec3.subtract(point, source.local(bone, TRANSLATION), rest.local(bone, TRANSLATION));
    vec3.add(translation, translation, vec3.transformMat3(point, point, moves));
  }

  private place({ source: bone, node, carrier }: Link): void {
    const { target, to } = this;
    const rest = restOf(to);
    if (carrier >= 0 && mat4.invert(inverse, rest.matrix(carrier))) {
      vec3.transformMat4(point, rest.position(node), inverse);
      vec3.transformMat4(point, point, target.matrix(carrier));
    } else {
      vec3.subtract(point, this.source.position(bone), restOf(this.from).position(bone));
      vec3.transformQuat(point, point, this.fit.facing);
      vec3.scaleAndAdd(point, rest.position(node), point, this.fit.size);
    }
    if (!mat4.invert(inverse, target.matrix(to.nodes.parents[node]))) return;
    vec3.transformMat4(target.local(node, TRANSLATION), point, inverse);
    target.update(node, to.nodes.subtreeEnds[node]);
  }
}
