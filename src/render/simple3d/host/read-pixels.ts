import type { Pixels } from "./host.ts";

/**
 * A bitmap's own numbers, through a context whose bindings are left as found. A 2D canvas would
 * multiply alpha in, and so lose the colour of transparent pixels.
 */
export function readPixels(gl: WebGLRenderingContext, bitmap: ImageBitmap): Pixels {
  const { width, height } = bitmap;
  const boundTexture = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
  const boundFramebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  const texture = gl.createTexture();
  const framebuffer = gl.createFramebuffer();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const data = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
  gl.bindFramebuffer(gl.FRAMEBUFFER, boundFramebuffer);
  gl.bindTexture(gl.TEXTURE_2D, boundTexture);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  return { width, height, data };
}
