// Where a state machine's drawing puts things. The states stand in two columns, and links run
// through the gap between them. So no link passes behind a state, and the drawing grows only downwards.
import type { Link } from "../../../../../src/model/state-machine.ts";

export type Point = readonly [x: number, y: number];

/** A state's size in pixels. */
export const BOX = { width: 132, height: 40 };
const GAP = { x: 160, y: 28 };
const MARGIN = 4;
/** Half of the gap between two links that run in opposite directions. */
const LANE = 9;
const ARROW = { length: 9, halfWidth: 4.5 };

const WIDTH = 2 * (MARGIN + BOX.width) + GAP.x;
const ROW = BOX.height + GAP.y;

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly centers: ReadonlyMap<string, Point>;
}

/** Following the links puts most linked states side by side. */
function inLinkOrder(names: readonly string[], links: readonly Link[]): string[] {
  const order = new Set<string>();
  const visit = (name: string): void => {
    if (order.has(name)) return;
    order.add(name);
    for (const { from, to } of links) if (from === name) visit(to);
  };
  names.forEach(visit);
  return [...order];
}

/** Goes down the left column, and up the right one. */
export function layOut(names: readonly string[], links: readonly Link[]): Layout {
  const rows = Math.ceil(names.length / 2);
  const [left, top] = [MARGIN + BOX.width / 2, MARGIN + BOX.height / 2];
  const centers = inLinkOrder(names, links).map((name, position): [string, Point] => [
    name,
    position < rows
      ? [left, top + position * ROW]
      : [WIDTH - left, top + (2 * rows - 1 - position) * ROW],
  ]);
  return { width: WIDTH, height: 2 * top + (rows - 1) * ROW, centers: new Map(centers) };
}

/** The start, the control point and the end of a link's quadratic curve. */
export function curveOf({ centers }: Layout, link: Link): [Point, Point, Point] {
  const [[fromX, fromY], [toX, toY]] = [centers.get(link.from)!, centers.get(link.to)!];
  const [rows, middleY] = [(toY - fromY) / ROW, (fromY + toY) / 2];
  const inwards = Math.sign(WIDTH / 2 - fromX);
  const side = fromX + (inwards * BOX.width) / 2;
  if (fromX !== toX) {
    const lane = -inwards * LANE;
    // A steep link leaves its lane early, to keep apart from the one that comes back.
    const bend: Point = [WIDTH / 2 + Math.sign(rows) * LANE, middleY + lane];
    return [[side, fromY + lane], bend, [WIDTH - side, toY + lane]];
  }
  if (Math.abs(rows) === 1) {
    const [x, edge] = [fromX + rows * LANE, (rows * BOX.height) / 2];
    return [
      [x, fromY + edge],
      [x, middleY],
      [x, toY - edge],
    ];
  }
  // Longer links bulge further, and one that goes up lies outside the one that comes down.
  const bulge = GAP.x * (1 - 1 / Math.abs(rows)) - Math.sign(rows) * LANE;
  return [
    [side, fromY + LANE],
    [side + inwards * bulge, middleY],
    [side, toY - LANE],
  ];
}

/** The SVG paths of a link's curve and of its arrowhead. */
export function pathsOf(layout: Layout, link: Link): [string, string] {
  const [start, bend, tip] = curveOf(layout, link);
  const angle = Math.atan2(tip[1] - bend[1], tip[0] - bend[0]);
  const behindTip = (side: number): Point => [
    tip[0] - ARROW.length * Math.cos(angle) - side * Math.sin(angle),
    tip[1] - ARROW.length * Math.sin(angle) + side * Math.cos(angle),
  ];
  return [
    `M${start}Q${bend} ${behindTip(0)}`,
    `M${tip}L${behindTip(ARROW.halfWidth)} ${behindTip(-ARROW.halfWidth)}Z`,
  ];
}
