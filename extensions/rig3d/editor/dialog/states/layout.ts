// Where a state machine's drawing puts things. The states stand on an ellipse, so that every link
// runs through the empty middle.
import type { Link } from "../../../../../src/model/state-machine.ts";

export type Point = readonly [x: number, y: number];

/** A state's size in pixels. */
export const BOX = { width: 100, height: 40 };
/** The radii that each state adds, and the least that a drawing has. */
const RADII = { x: 22, y: 16, minX: 160, minY: 70 };
const MARGIN = 4;
/** Half of the gap between two links that run in opposite directions. */
const LANE = 9;
const ARROW = { length: 9, halfWidth: 4.5 };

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

export function layOut(names: readonly string[], links: readonly Link[]): Layout {
  const count = names.length;
  const radiusX = Math.max(RADII.x * count, RADII.minX);
  const radiusY = count > 2 ? Math.max(RADII.y * count, RADII.minY) : 0;
  const [middleX, middleY] = [radiusX + BOX.width / 2 + MARGIN, radiusY + BOX.height / 2 + MARGIN];
  const centers = inLinkOrder(names, links).map((name, position): [string, Point] => {
    const angle = (2 * Math.PI * position) / count;
    return [name, [middleX - radiusX * Math.cos(angle), middleY - radiusY * Math.sin(angle)]];
  });
  return { width: 2 * middleX, height: 2 * middleY, centers: new Map(centers) };
}

/** Where the line from a box's centre to a point leaves the box. */
function edgeTowards([x, y]: Point, [toX, toY]: Point): Point {
  const share = Math.min(
    (BOX.width / 2 + 2) / Math.abs(toX - x),
    (BOX.height / 2 + 2) / Math.abs(toY - y),
  );
  return [x + (toX - x) * share, y + (toY - y) * share];
}

/** The SVG paths of a link's curve and of its arrowhead. */
export function pathsOf({ width, height, centers }: Layout, link: Link): [string, string] {
  const [from, to] = [centers.get(link.from)!, centers.get(link.to)!];
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const lane = (2 * LANE) / Math.hypot(dx, dy);
  // A link that skips a state bends inwards, to pass it.
  const order = [...centers.keys()];
  const apart = Math.abs(order.indexOf(link.from) - order.indexOf(link.to));
  const inwards = apart === 1 || apart === order.length - 1 ? 0 : 0.4;
  const bend: Point = [
    ((from[0] + to[0]) * (1 - inwards) + width * inwards) / 2 + dy * lane,
    ((from[1] + to[1]) * (1 - inwards) + height * inwards) / 2 - dx * lane,
  ];
  const [start, tip] = [edgeTowards(from, bend), edgeTowards(to, bend)];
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
