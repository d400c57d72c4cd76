import { medianTime, nextTask } from "./timing.ts";

export interface FrameCost {
  readonly milliseconds: number;
  readonly drawCalls: number;
  readonly vertices: number;
}

/** Draws one frame, and stops the clock when its pixels can be read. */
export type TimedFrame = () => FrameCost;

type Context = WebGLRenderingContext | WebGL2RenderingContext;

/** For each draw function, which arguments hold the counts of vertices and of instances. */
const DRAW_FUNCTIONS: Record<string, { vertices: number; instances?: number }> = {
  drawArrays: { vertices: 2 },
  drawElements: { vertices: 1 },
  drawRangeElements: { vertices: 3 },
  drawArraysInstanced: { vertices: 2, instances: 3 },
  drawElementsInstanced: { vertices: 1, instances: 4 },
};

function readPixel(gl: Context): void {
  const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
}

/** Counts every draw call in this frame of the page, the same way for both engines. */
export class GlWatch {
  /** The stage's own drawing is timed, but is not part of the 3D picture. */
  ignored: Context | null = null;
  private drawCalls = 0;
  private vertices = 0;
  private readonly contexts = new Set<Context>();

  constructor(stub: boolean) {
    const count = (context: Context, vertices: number): void => {
      this.contexts.add(context);
      if (context === this.ignored) return;
      this.drawCalls++;
      this.vertices += vertices;
    };
    // Copying a shadow map is the GPU's work, as a draw call is.
    if (stub) WebGL2RenderingContext.prototype.blitFramebuffer = () => {};
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
      const functions = prototype as unknown as Record<string, (...values: number[]) => void>;
      for (const [name, { vertices, instances }] of Object.entries(DRAW_FUNCTIONS)) {
        const real = functions[name];
        if (!real) continue;
        functions[name] = function (this: Context, ...values: number[]): void {
          count(this, values[vertices] * (instances === undefined ? 1 : values[instances]));
          if (!stub) real.apply(this, values);
        };
      }
    }
  }

  /** Waits until the GPU has done everything, which reading a pixel forces. */
  finish(): void {
    this.contexts.forEach(readPixel);
  }

  /** `shown` is the context whose pixels the user sees. */
  timed(frame: () => void, shown: Context): TimedFrame {
    return () => {
      this.drawCalls = this.vertices = 0;
      const start = performance.now();
      frame();
      readPixel(shown);
      const milliseconds = performance.now() - start;
      return { milliseconds, drawCalls: this.drawCalls, vertices: this.vertices };
    };
  }

  /** With `includeGpu`, the clock runs until the picture exists. */
  async measure(frame: () => void, includeGpu: boolean): Promise<FrameCost> {
    const milliseconds = await medianTime(
      () => {
        this.drawCalls = this.vertices = 0;
        frame();
        if (includeGpu) this.finish();
      },
      () => {
        this.finish();
        return nextTask();
      },
    );
    return { milliseconds, drawCalls: this.drawCalls, vertices: this.vertices };
  }
}
