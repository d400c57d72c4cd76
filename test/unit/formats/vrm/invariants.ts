import type { Model } from "../../../../src/model/model.ts";

/** What the comments on `Avatar` promise. They are plain checks, for the fuzzer's sake. */
export function checkAvatar({ avatar, nodes, meshInstances, meshes, materials }: Model): void {
  if (!avatar) return;
  const check = (holds: boolean, promise: string) => {
    if (!holds) throw new Error(`The avatar breaks a promise: ${promise}.`);
  };
  const inRange = (indices: readonly number[], count: number, least = 0) =>
    indices.every((index) => Number.isInteger(index) && index >= least && index < count);
  const isUnique = (items: readonly unknown[]) => new Set(items).size === items.length;
  const nodesOf = (items: readonly { node: number }[]) => items.map(({ node }) => node);
  const { bones, constraints, springs, colliderGroups, expressions, expressionNodes } = avatar;
  const joints = springs.flatMap((spring) => nodesOf(spring.joints));
  const lists = [Object.values(bones), nodesOf(constraints), joints];
  check(lists.every(isUnique), "a node is one bone, constraint or joint at most");
  const others = [colliderGroups.flat(), expressionNodes].flatMap(nodesOf);
  check(inRange([...lists.flat(), ...others], nodes.count), "nodes in range");
  check(inRange([avatar.gazeNode], nodes.count, -1), "the gaze's node in range");
  constraints.forEach(({ source, weight }, at) => {
    check(inRange([source], nodes.count) && weight >= 0 && weight <= 1, "a sound constraint");
    const isOwn = constraints[at].node === source;
    const isLate = constraints[at].kind !== "aim" && nodesOf(constraints).indexOf(source) > at;
    check(!isOwn && !isLate, "constraints in order");
  });
  for (const { joints, end, center, colliderGroups: used } of springs) {
    const chain = [...nodesOf(joints), ...(end < 0 ? [] : [end])];
    const descends = (node: number, at: number) =>
      at === 0 || (node > chain[at - 1] && node < nodes.subtreeEnds[chain[at - 1]]);
    check(joints.length > 0 && chain.every(descends), "each joint below the one before");
    check(inRange([end, center], nodes.count, -1), "a spring's nodes in range");
    check(inRange(used, colliderGroups.length), "collider groups in range");
  }
  check(isUnique(expressions.map(({ name }) => name)), "unique expressions");
  for (const { morphs, colors, textures } of expressions) {
    for (const { node, target } of morphs) {
      const mesh = meshes[meshInstances.find((each) => each.node === node)?.mesh ?? -1];
      check(inRange([target], mesh?.morphNames.length ?? 0), "bound morphs exist");
    }
    const bound = [...colors, ...textures].map(({ material }) => material);
    check(inRange(bound, materials.length), "bound materials exist");
  }
}
