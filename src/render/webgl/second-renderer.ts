import type { Actor } from "../../world/actor/actor.ts";
import { headingOf } from "../../world/actor/transform.ts";
import type { SecondCamera } from "../../world/camera/second-camera.ts";
import type { View } from "../../world/camera/view.ts";
import { towardsSun } from "../../world/environment/environment.ts";
import { Scene } from "../../world/scene.ts";
import { drawScene, drawTree } from "../draw-tree.ts";
import type { Pacer } from "../pacer.ts";
import type { Target } from "./device/state.ts";
import { WebGLRenderer } from "./webgl-renderer.ts";

/** Where a portrait's light is, in degrees to the right of its camera and above it. */
const KEY_LIGHT = { heading: 30, elevation: 35 };

/** A second camera's picture. Its target is a corner of the canvas, and has no framebuffer. */
export interface SecondPicture {
  readonly camera: SecondCamera;
  readonly target: Target;
  /** In stage units. */
  readonly size: readonly [number, number];
}

/**
 * Draws the pictures of second cameras, one after another. It has a context of its own, because only
 * a canvas can be copied to the stage, and the main one may hold draws that cannot be made again.
 */
export class SecondRenderer extends WebGLRenderer {
  /** Lights an actor that is shown alone, so that a portrait stays readable in a dark level. */
  private readonly studio = new Scene();
  private target!: Target;

  /** `canvasSize` is only ever raised here, as resizing a canvas for each picture is slow. */
  constructor(
    private readonly world: Scene,
    pacer: Pacer,
    private readonly canvasSize = {
      width: 1,
      height: 1,
      unitsHigh: 1,
      invalidate() {},
      dispose() {},
    },
  ) {
    super(canvasSize, world, pacer);
  }

  /** Gives the canvas, whose lower left corner holds the picture, or null if the context is lost. */
  renderPicture({ camera, target, size }: SecondPicture, actor: Actor): HTMLCanvasElement | null {
    const { canvasSize, world } = this;
    const view = camera.viewOf(actor, world, size[0] / size[1]);
    canvasSize.width = Math.max(canvasSize.width, target.width);
    canvasSize.height = Math.max(canvasSize.height, target.height);
    canvasSize.unitsHigh = size[1];
    this.target = target;
    this.viewer = camera.shot === "from" ? actor : null;
    this.scene = camera.showsWorld ? world : this.studioFor(view);
    this.frame.hasFog = camera.shot !== "map";
    this.beginFrame(view);
    if (camera.showsWorld) drawScene(this, world);
    else drawTree(this, actor, this.scene);
    const canvas = this.takePicture();
    this.finishStep();
    return canvas;
  }

  override draw(actor: Actor, scene: Scene): void {
    super.draw(actor, scene, actor === this.viewer);
  }

  override drawEffects(actor: Actor, scene: Scene): void {
    super.drawEffects(actor, scene, actor === this.viewer);
  }

  protected override get pixelsHigh(): number {
    return this.target.height;
  }

  protected override get hasActorsOnTop(): boolean {
    return false;
  }

  protected override targetIn(): Target {
    return this.target;
  }

  private studioFor({ view }: View): Scene {
    const { studio, world } = this;
    const { environment } = studio;
    const { on, outlines } = world.environment;
    const heading = headingOf(view[2], view[10]) + KEY_LIGHT.heading;
    environment.sunDirection = towardsSun(heading, KEY_LIGHT.elevation);
    environment.on.toon = on.toon;
    environment.on.outlines = on.outlines;
    environment.outlines = outlines;
    studio.time = world.time;
    studio.quality = world.quality;
    return studio;
  }
}
