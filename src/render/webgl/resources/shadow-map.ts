import type { State } from "../device/state.ts";
import { UNIT } from "../device/units.ts";
import { SHADOW_MAP_SIZE } from "../shaders/lighting.ts";

/** Makes the sun's depth texture, which stays bound to its unit, and gives its framebuffer. */
export function createShadowMap(state: State): WebGLFramebuffer {
  const { gl } = state;
  const texture = gl.createTexture();
  state.editTexture(UNIT.shadowMap, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_MAP_SIZE, SHADOW_MAP_SIZE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  return framebuffer;
}
