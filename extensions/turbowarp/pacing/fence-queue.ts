interface Fence {
  readonly gl: WebGL2RenderingContext;
  readonly sync: WebGLSync | null;
  readonly addedAt: number;
}

/** Marks in the GPU's work that it has not been seen to pass, oldest first. */
export class FenceQueue {
  /** The milliseconds of work before the last fence that passed, as far as they were watched. */
  workTime = 0;
  private passedAt = 0;
  private readonly fences: Fence[] = [];

  get length(): number {
    return this.fences.length;
  }

  add(gl: WebGL2RenderingContext): void {
    const sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    this.fences.push({ gl, sync, addedAt: performance.now() });
  }

  dropPassed(): void {
    const { fences } = this;
    const start = Math.max(fences[0]?.addedAt ?? 0, this.passedAt);
    let passed = 0;
    for (; fences.length > 0; passed++) {
      const { gl, sync } = fences[0];
      // A lost context gives null for a fence and for its status, which counts as passed.
      if (sync && gl.getSyncParameter(sync, gl.SYNC_STATUS) === gl.UNSIGNALED) break;
      gl.deleteSync(sync);
      fences.shift();
    }
    if (passed === 0) return;
    this.passedAt = performance.now();
    this.workTime = (this.passedAt - start) / passed;
  }

  clear(): void {
    for (const { gl, sync } of this.fences.splice(0)) gl.deleteSync(sync);
  }
}
