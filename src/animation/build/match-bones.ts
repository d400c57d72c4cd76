import type { Model } from "../../model/model.ts";
import { humanoidOf, withoutPrefix } from "../humanoid.ts";

/** Bones first: a mesh often has its bone's name. */
function bonesFirst({ nodes, meshInstances }: Model): number[] {
  const meshes = new Set(meshInstances.map((meshInstance) => meshInstance.node));
  return [...nodes.names.keys()].sort((a, b) => Number(meshes.has(a)) - Number(meshes.has(b)));
}

/**
 * For each node of `from`, the node of `to` that stands for it, or -1. Names are matched exactly,
 * then without prefixes and case, then by humanoid role.
 */
export function matchBones(from: Model, to: Model): Int32Array {
  const matches = new Int32Array(from.nodes.count).fill(-1);
  const taken = new Set<number>();
  const pair = (source: number, target: number | undefined): void => {
    if (target === undefined || matches[source] >= 0 || taken.has(target)) return;
    matches[source] = target;
    taken.add(target);
  };
  const spellings = [(name: string) => name, (name: string) => withoutPrefix(name).toLowerCase()];
  for (const spell of spellings) {
    const keyOf = ({ nodes }: Model, node: number): string =>
      spell(nodes.fileNames[node] || nodes.names[node]);
    const free = new Map<string, number[]>();
    for (const node of bonesFirst(to).reverse()) {
      const key = keyOf(to, node);
      if (!taken.has(node)) (free.get(key) ?? free.set(key, []).get(key)!).push(node);
    }
    for (const node of bonesFirst(from)) {
      if (matches[node] < 0) pair(node, free.get(keyOf(from, node))?.pop());
    }
  }
  for (const [role, node] of humanoidOf(from)) pair(node, humanoidOf(to).get(role));
  return matches;
}
