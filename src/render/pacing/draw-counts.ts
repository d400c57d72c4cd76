/** What one picture asks of the GPU. */
export class DrawCounts {
  drawCalls = 0;
  triangles = 0;

  addCall(triangles = 0): void {
    this.drawCalls++;
    this.triangles += triangles;
  }

  reset(): void {
    this.drawCalls = this.triangles = 0;
  }
}
