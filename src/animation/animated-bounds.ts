import { emptyBox, includeMovedBox } from "../core/box.ts";
import { MATRIX } from "../core/math.ts";
import type { Channel, Clip, Model } from "../model/model.ts";
import { NODE_STRIDE, SCALE } from "../model/pose.ts";
import type { SkinPalette } from "../model/skin-palette.ts";

/** The most that a unit tangent adds to a cubic spline, for each second between keys. */
const TANGENT_EFFECT = 4 / 27;

/**
 * A sphere around the model's origin that holds it in any mix of the clips included so far,
 * however its bones are turned. It lets culling answer without posing.
 */
export class AnimatedBounds {
  radius = 0;
  /** Whether a clip mirrors a node that the default pose does not, or the reverse. */
  mirrors = false;
  private readonly lengths: Float64Array;
  private readonly scales: Float64Array;

  constructor(
    private readonly model: Model,
    private readonly skinPalette: SkinPalette,
  ) {
    const { rest, nodes } = model;
    this.lengths = new Float64Array(nodes.count).map((_, node) => length(rest, node * NODE_STRIDE));
    this.scales = this.lengths.map((_, node) => largest(rest, node * NODE_STRIDE + SCALE));
    this.measure();
  }

  include(clip: Clip): void {
    for (const channel of clip.channels) {
      const { node, path, values, interpolation } = channel;
      if (path === "translation") {
        this.lengths[node] = Math.max(this.lengths[node], peak(channel, length));
      } else if (path === "scale") {
        this.scales[node] = Math.max(this.scales[node], peak(channel, largest));
        const rest = this.model.rest.subarray(node * NODE_STRIDE + SCALE);
        const isValue = (at: number): boolean =>
          interpolation !== "CUBICSPLINE" || Math.floor(at / 3) % 3 === 1;
        this.mirrors ||= values.some((value, at) => isValue(at) && value < 0 !== rest[at % 3] < 0);
      }
    }
    this.measure();
  }

  private measure(): void {
    const distances = this.lengths.slice();
    const scales = this.scales.slice();
    this.model.nodes.parents.forEach((parent, node) => {
      if (parent < 0) return;
      distances[node] = distances[parent] + scales[parent] * distances[node];
      scales[node] *= scales[parent];
    });
    const { nodes, boxes, inverseBinds } = this.skinPalette;
    const box = emptyBox();
    nodes.forEach((node, bone) => {
      includeMovedBox(emptyBox(box), boxes, bone * 6, inverseBinds, bone * MATRIX);
      const far = (axis: number): number => Math.max(-box[axis], box[axis + 3]);
      const corner = Math.hypot(far(0), far(1), far(2));
      this.radius = Math.max(this.radius, distances[node] + scales[node] * corner);
    });
  }
}

type Measure = (values: Float32Array, at: number) => number;

const length: Measure = (values, at) =>
  Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2);

const largest: Measure = (values, at) =>
  Math.max(Math.abs(values[at]), Math.abs(values[at + 1]), Math.abs(values[at + 2]));

function peak({ times, values, interpolation }: Channel, measure: Measure): number {
  const cubic = interpolation === "CUBICSPLINE";
  let value = 0;
  let overshoot = 0;
  for (let key = 0; key < times.length; key++) {
    value = Math.max(value, measure(values, cubic ? key * 9 + 3 : key * 3));
    if (!cubic || key === 0) continue;
    const tangents = measure(values, key * 9 - 3) + measure(values, key * 9);
    overshoot = Math.max(overshoot, tangents * (times[key] - times[key - 1]) * TANGENT_EFFECT);
  }
  return value + overshoot;
}
