import { ForwardRenderer } from "../forward-renderer.ts";
import { failure } from "../problems.ts";
import type { Size } from "./state.ts";

/** Asking for a context that is refused is slow, so it is not done in every frame. */
const RETRY_MILLISECONDS = 1000;

const ATTRIBUTES: WebGLContextAttributes = { antialias: true, preserveDrawingBuffer: true };

/** Keeps a working WebGL2 context. A lost one is replaced, as a browser may never give it back. */
export class Context {
  private current: ForwardRenderer | null = null;
  private refusedAt = -Infinity;

  constructor(
    private readonly size: Size,
    private readonly lost: () => void,
    private readonly report: (problem: Error) => void,
  ) {}

  /** Null before the first `open`, and while the context is lost. */
  get forwardRenderer(): ForwardRenderer | null {
    return this.current?.gl.isContextLost() ? null : this.current;
  }

  open(): ForwardRenderer {
    return this.forwardRenderer ?? (this.current = this.create());
  }

  close(): void {
    const { forwardRenderer } = this;
    this.current = null;
    forwardRenderer?.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  private create(): ForwardRenderer {
    if (performance.now() - this.refusedAt < RETRY_MILLISECONDS) throw failure("no-webgl2");
    const canvas = document.createElement("canvas");
    canvas.width = this.size.width;
    canvas.height = this.size.height;
    const gl = canvas.getContext("webgl2", ATTRIBUTES);
    if (!gl || gl.isContextLost()) {
      this.refusedAt = performance.now();
      throw failure("no-webgl2");
    }
    const notice = (event: Event): void => {
      if (!this.current) return;
      // This asks for the context back. Its return shows that the GPU works again.
      event.preventDefault();
      this.refusedAt = -Infinity;
      if (this.current.gl === gl) this.lost();
    };
    canvas.addEventListener("webglcontextlost", notice);
    canvas.addEventListener("webglcontextrestored", notice);
    return new ForwardRenderer(gl, this.report);
  }
}
