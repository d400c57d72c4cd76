import { vec4 } from "gl-matrix";
import type { View } from "../../../../src/world/camera/view.ts";

/** Half the grid's width, in squares. */
const GRID = 4;

/** A grid around the origin, with an arrow that points forward. */
export function drawFloor(context: CanvasRenderingContext2D, view: View, radius: number): void {
  const square = radius / GRID;
  const { width, height } = context.canvas;
  const line = (...ends: [x: number, z: number][]): void => {
    context.beginPath();
    for (const [x, z] of ends) {
      const point: vec4 = [x * square, 0, z * square, 1];
      const [right, up, , depth] = vec4.transformMat4(point, point, view.viewProjection);
      if (depth <= 0) return;
      context.lineTo(((1 + right / depth) * width) / 2, ((1 - up / depth) * height) / 2);
    }
    context.stroke();
  };
  context.strokeStyle = "#8893a877";
  for (let at = -GRID; at <= GRID; at++) {
    line([at, -GRID], [at, GRID]);
    line([-GRID, at], [GRID, at]);
  }
  Object.assign(context, { strokeStyle: "#4c97ff", lineWidth: height / 130, lineCap: "round" });
  line([0, 0], [0, 2]);
  line([-0.4, 1.5], [0, 2], [0.4, 1.5]);
}
