import { expect, test } from "vitest";
import { StateGraph } from "../../../../src/animation/states/state-graph.ts";

function graphOf(count: number, pairs: number[][]) {
  const graph = new StateGraph();
  for (let at = 0; at < count; at++) graph.setState({ name: `${at}`, clip: "a", mode: "loop" });
  for (const [from, to] of pairs)
    graph.setLink({ from: `${from}`, to: `${to}`, leave: "now", fade: 0 });
  return graph;
}

function routeIn(graph: StateGraph, from: number, goal: number) {
  const route: number[] = [];
  for (let link; (link = graph.linkTowards(`${route.at(-1) ?? from}`, `${goal}`));)
    route.push(Number(link.to));
  return route;
}

/** Lists every route without a repeat, trying older links first, and takes the first shortest. */
function byTryingAll(pairs: number[][], from: number, goal: number) {
  const routes = (path: number[]): number[][] =>
    path.at(-1) === goal
      ? [path.slice(1)]
      : pairs
          .filter(([start, end]) => start === path.at(-1) && !path.includes(end))
          .flatMap(([, end]) => routes([...path, end]));
  return routes([from]).sort((a, b) => a.length - b.length)[0] ?? [];
}

test("in 200 random graphs, every route is the one that trying all routes finds", () => {
  let seed = 7;
  const below = (limit: number) => (seed = (seed * 16807) % 2147483647) % limit;
  const lengths = new Set();
  for (let round = 0; round < 200; round++) {
    const pairs = Array.from({ length: 5 + below(12) }, () => [below(7), below(7)]).filter(
      ([from, to]) => from !== to,
    );
    const graph = graphOf(7, pairs);
    const ends = Array.from({ length: 49 }, (_, at) => [at % 7, Math.floor(at / 7)]);
    const expected = ends.map(([from, goal]) => byTryingAll(pairs, from, goal));
    expect(ends.map(([from, goal]) => routeIn(graph, from, goal))).toEqual(expected);
    for (const { length } of expected) lengths.add(length);
  }
  expect([...lengths]).toEqual(expect.arrayContaining([0, 1, 2, 3, 4, 5]));
});

test("a new link shortens a route that was already asked for", () => {
  const graph = graphOf(3, [
    [0, 1],
    [1, 2],
  ]);
  expect(routeIn(graph, 0, 2)).toEqual([1, 2]);
  graph.setLink({ from: "0", to: "2", leave: "now", fade: 0 });
  expect(routeIn(graph, 0, 2)).toEqual([2]);
});

test("a state too many and a link to itself are refused, and change nothing", () => {
  const graph = graphOf(256, []);
  const codeOf = (work: () => void) => {
    try {
      work();
    } catch ({ code }) {
      return code;
    }
  };
  expect([
    codeOf(() => graph.setState({ name: "more", clip: "a", mode: "loop" })),
    codeOf(() => graph.setState({ name: "3", clip: "b", mode: "loop" })),
    codeOf(() => graph.setLink({ from: "3", to: "3", leave: "auto", fade: 0 })),
  ]).toEqual(["too-many-states", undefined, "link-to-itself"]);
  expect([graph.states.size, graph.links]).toEqual([256, []]);
});
