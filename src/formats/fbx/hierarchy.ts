import { checkLimit } from "../limits.ts";
import { failure } from "../problems.ts";
import type { Repairs } from "../repairs.ts";
import { type FbxDocument, type FbxObject, objectsOf } from "./container/document.ts";

/** The values of `InheritType`, which says how a node takes its parent's scale. */
export const ALONG_OWN_AXES = 0;
export const AS_A_MATRIX = 1;
export const NOT_AT_ALL = 2;

export interface FbxNode {
  readonly object: FbxObject;
  /** Its place in the file, and in the draft. */
  readonly position: number;
  parent?: FbxNode;
  inheritType: number;
  readonly children: FbxNode[];
}

/** The file's nodes, parents first. */
export function readHierarchy(document: FbxDocument, repairs: Repairs): FbxNode[] {
  const objects = objectsOf(document, "Model");
  checkLimit("nodes", objects.length);
  const nodes = new Map<FbxObject, FbxNode>();
  objects.forEach((object, position) => {
    nodes.set(object, { object, position, inheritType: AS_A_MATRIX, children: [] });
  });
  const order: FbxNode[] = [];
  for (const node of nodes.values()) {
    const { object } = node;
    const parents = object.targets.flatMap(
      (target) => (!target.property && nodes.get(target.object)) || [],
    );
    if (parents.length > 1) repairs.note("second-parent", object.name);
    node.parent = parents[0];
    (node.parent?.children ?? order).push(node);
    const type = object.number("InheritType", AS_A_MATRIX);
    if (node.parent && (type === ALONG_OWN_AXES || type === NOT_AT_ALL)) node.inheritType = type;
  }
  for (const { children } of order) for (const child of children) order.push(child);
  if (order.length === nodes.size) return order;

  // What was not reached is in a cycle or below one. Going up for long enough ends inside it.
  const reached = new Set(order);
  let node = [...nodes.values()].find((each) => !reached.has(each))!;
  for (let step = 0; step < nodes.size; step++) node = node.parent!;
  throw failure("node-cycle", { name: node.object.name });
}
