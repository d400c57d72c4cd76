import type { Scene } from "../../../world/scene.ts";
import { FEATURE } from "../device/programs.ts";
import { CASTS_NO_SHADOW } from "../draw-list.ts";
import type { Frame } from "../frame.ts";
import { createShadowMap } from "../resources/shadow-map.ts";
import { SHADOW_MAP_SIZE } from "../shaders/lighting.ts";
import { GroupPass } from "./group-pass.ts";

/** Draws the depth that the sun sees. */
export class ShadowPass extends GroupPass {
  private readonly map = {
    framebuffer: createShadowMap(this.device.state),
    width: SHADOW_MAP_SIZE,
    height: SHADOW_MAP_SIZE,
  };

  static isNeeded = (_: Frame, { environment }: Scene): boolean => environment.on.shadows;

  draw(frame: Frame): void {
    const { gl, state } = this.device;
    state.bindTarget(this.map);
    state.writeDepth(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    try {
      this.drawGroups(frame.list, FEATURE.DEPTH, CASTS_NO_SHADOW);
    } finally {
      gl.disable(gl.POLYGON_OFFSET_FILL);
      state.bindTarget(frame.target);
    }
  }
}
