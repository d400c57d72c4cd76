import type { Scene } from "../../../world/scene.ts";
import type { Device } from "../device/device.ts";
import type { Frame } from "../frame.ts";
import type { MeshDrawer } from "./mesh-drawer.ts";

/**
 * One step of a picture. It sets the blending, culling and depth writing that it needs, and leaves
 * the depth test on and the frame's target bound.
 */
export interface Pass {
  /** Runs before the frame's uniforms and instances are uploaded, and so may add to both. */
  prepare?(frame: Frame, scene: Scene): void;
  draw?(frame: Frame, scene: Scene): void;
}

/** A pass is made when a frame first needs it, and again after a lost context. */
export interface PassType {
  isNeeded(frame: Frame, scene: Scene): boolean;
  new (device: Device, drawer: MeshDrawer): Pass;
}
