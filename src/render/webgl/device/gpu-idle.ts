const POLL_MILLISECONDS = 4;

/**
 * Waits, without blocking, until the GPU has done what it was given. A hidden tab does not wait:
 * its timers are held back, and nobody sees it freeze.
 */
export async function gpuIdle(gl: WebGL2RenderingContext): Promise<void> {
  const sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (sync && !document.hidden && gl.getSyncParameter(sync, gl.SYNC_STATUS) === gl.UNSIGNALED)
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  gl.deleteSync(sync);
}
