import type { ModelImage, Texture } from "../model/material.ts";
import type { MaterialShader } from "../model/material-shader.ts";
import type { Model } from "../model/model.ts";
import type { Actor } from "../world/actor/actor.ts";
import type { View } from "../world/camera/view.ts";
import type { Scene } from "../world/scene.ts";
import type { DrawCounts } from "./pacing/draw-counts.ts";

/** A way to put actors on the stage. Any method may throw a `Failure`. */
export interface Renderer {
  /** Of the last picture that was painted. */
  readonly counts: DrawCounts | undefined;
  /** That picture's share of the screen's pixels along each side, if it can be under 1. */
  readonly resolution?: number;
  /** Starts slow set-up, when a load begins and again once the model is read. Never throws. */
  prepare?(model?: Model): void;
  /** Uploads a texture of a model that is still loading. Await it before the next. */
  prepareTexture?(texture: Texture, images: readonly ModelImage[]): Promise<void>;
  /** Compiles a shader, and throws if the GPU refuses it. */
  checkShader?(shader: MaterialShader): void;
  /**
   * Clears colour and depth, and takes the camera. `forProject` is true when the project's own
   * block asked, and so wants its other drawing to share the camera.
   */
  beginFrame(view: View, forProject: boolean): void;
  /**
   * Draws one actor with a model as it is now, without what is attached to it. The work may be
   * put off until `finishStep`. A model is uploaded when it is first drawn.
   */
  draw(actor: Actor, scene: Scene): void;
  /** Does all that `drawScene` would, in a quicker way, or gives false and does nothing. */
  drawAll?(scene: Scene, inside?: Actor | null): boolean;
  /** Draws any actor's lasting particles and, unless the camera is inside it, its billboards. */
  drawEffects?(actor: Actor, scene: Scene, hasCamera: boolean): void;
  /** Draws only the shadow that `draw` would give. */
  drawShadow?(actor: Actor, scene: Scene): void;
  /**
   * Issues whatever was put off, unless the GPU is behind: a later call then does. The picture stays
   * until the next `beginFrame`.
   */
  finishStep(): void;
  /** Frees a model's meshes. Other models may share its images, so they stay. */
  release(model: Model): void;
  /** Frees an image's textures. */
  releaseImage(image: ModelImage): void;
  /** Removes the picture and frees everything. The renderer is not used again. */
  dispose(): void;
}
