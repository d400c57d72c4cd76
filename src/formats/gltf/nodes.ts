import type { DraftNode } from "../../model/draft.ts";
import { checkLimit } from "../limits.ts";
import { failure } from "../problems.ts";
import type { Entry } from "./container/entry.ts";
import { hooksOn } from "./extensions/registry.ts";
import { isHidden } from "./extras.ts";
import { readTransform } from "./transform.ts";

/** Every node in the file, with its parent. Morph weights are left for the mesh reader. */
export function readNodes(root: Entry): DraftNode[] {
  checkLimit("nodes", root.array("nodes").length);
  const entries = root.children("nodes");
  const meshCount = root.array("meshes").length;
  const skinCount = root.array("skins").length;
  const scene = defaultScene(root);
  const sceneRoots = new Set(scene?.indices("nodes", entries.length));
  const nodes = entries.map((entry): DraftNode => ({
    name: entry.name,
    parent: -1,
    mesh: entry.index("mesh", meshCount),
    skin: entry.index("skin", skinCount),
    ...readTransform(entry),
    weights: [],
    inScene: !scene || sceneRoots.has(entry.position),
    hidden: isHidden(entry),
    invisible: hooksOn(entry, "hidesNode").some(([hides, own]) => hides(own)),
  }));

  const children = entries.map((entry) => entry.indices("children", entries.length));
  const order = parentsFirst(children, entries);
  children.forEach((list, parent) => {
    for (const child of list) {
      if (nodes[child].parent < 0) nodes[child].parent = parent;
      else entries[child].note("second-parent");
    }
  });
  for (const position of order) {
    const node = nodes[position];
    if (node.parent >= 0) node.inScene ||= nodes[node.parent].inScene;
  }
  return nodes;
}

function defaultScene(root: Entry): Entry | undefined {
  const scenes = root.children("scenes");
  return scenes.length > 0 ? scenes[Math.max(0, root.index("scene", scenes.length))] : undefined;
}

/** Orders the nodes, or refuses a cycle. It uses no recursion, since a chain can be very deep. */
function parentsFirst(children: number[][], entries: Entry[]): number[] {
  const waitingFor = new Int32Array(children.length);
  for (const list of children) for (const child of list) waitingFor[child]++;
  const order = [...children.keys()].filter((node) => waitingFor[node] === 0);
  for (const node of order) {
    for (const child of children[node]) if (--waitingFor[child] === 0) order.push(child);
  }
  if (order.length === children.length) return order;

  // What is left is in a cycle or below one. Going up for long enough ends inside it.
  const above = new Int32Array(children.length);
  children.forEach((list, node) => waitingFor[node] && list.forEach((at) => (above[at] = node)));
  let node = waitingFor.findIndex((count) => count > 0);
  for (let step = 0; step < children.length; step++) node = above[node];
  throw failure("node-cycle", { name: entries[node].label });
}
