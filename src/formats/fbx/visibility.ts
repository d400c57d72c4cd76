import type { FbxObject } from "./container/document.ts";
import { XYZ } from "./euler.ts";
import type { Motion } from "./node-motion.ts";
import { type Take, VISIBILITY } from "./take.ts";

export const isVisibleAtRest = (node: FbxObject): boolean => node.number(VISIBILITY, 1) !== 0;

/**
 * 1 while a take shows a node, and 0 while it hides it. Undefined if the take leaves it as it is at
 * rest, which is what most keys do: Maya keys the visibility with the transform.
 */
export function visibilityMotion(node: FbxObject, take: Take): Motion | undefined {
  const property = take.properties.get(node)?.get(VISIBILITY);
  if (!property) return undefined;
  const rest = [Number(isVisibleAtRest(node))];
  const evaluate = (out: number[], time: number): void => {
    property.evaluate(out, time, rest, XYZ);
    out[0] = Number(out[0] > 0);
  };
  const first = [0];
  evaluate(first, take.start);
  const { curves, tracks } = property;
  if (curves.length === 0 && first[0] === rest[0]) return undefined;
  return { isKeyed: true, curves, isStraight: true, cost: tracks.length, evaluate };
}
