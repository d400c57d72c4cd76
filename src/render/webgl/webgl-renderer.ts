import type { ModelImage } from "../../model/material.ts";
import type { Model } from "../../model/model.ts";
import type { Actor } from "../../world/actor/actor.ts";
import type { View } from "../../world/camera/view.ts";
import type { Scene } from "../../world/scene.ts";
import type { Renderer } from "../renderer.ts";
import { Context } from "./device/context.ts";
import { DrawList } from "./draw-list.ts";
import { Frame } from "./frame.ts";
import { DebugDraw } from "./passes/debug-draw.ts";
import type { ForwardRenderer } from "./passes/forward-renderer.ts";
import { ROW } from "./resources/instance-buffer.ts";

/** Three quarters of the tallest texture that WebGL2 promises. The rest is room for any one draw. */
const MAX_NUMBERS = 1536 * ROW;
/** Up to this many draws, a picture that is added to in a later step is painted again whole. */
const MAX_REPAINTED = 64;

/** Where the picture is shown. */
export interface Screen {
  /** The pixels that the picture should have now. */
  readonly width: number;
  readonly height: number;
  /** The stage's height in its own units, which widths of lines are given in. */
  readonly unitsHigh: number;
  /** There is something new to show: the screen should call `takePicture` before it next draws. */
  invalidate(): void;
  dispose(): void;
}

/**
 * Draws with WebGL2 on a canvas of its own. Draws are listed and then painted together. The list
 * is kept, so that a still picture can be painted again at a new size or after a lost context.
 */
export class WebGLRenderer implements Renderer {
  private readonly list = new DrawList();
  private readonly debugDraw = new DebugDraw();
  private readonly frame = new Frame();
  private readonly context: Context;
  /** Whether the canvas lacks something in the list, and the screen something on the canvas. */
  private unpainted = false;
  private untaken = false;
  /** Whether the canvas holds draws that the list no longer does. */
  private hasUnlisted = false;
  private renderedBy: ForwardRenderer | null = null;
  private paintedWidth = 0;
  private paintedHeight = 0;
  /** Met while painting, which the screen may ask for at any time. `finishStep` throws it. */
  private problem: unknown = null;

  constructor(
    private readonly screen: Screen,
    private readonly scene: Scene,
  ) {
    // A picture that cannot be painted again whole is left to the screen's copy.
    this.context = new Context(
      screen,
      () => this.hasUnlisted || this.invalidate(),
      (problem) => (this.problem = problem),
    );
  }

  prepare(model?: Model): void {
    try {
      const { textures } = this.context.open();
      // The GPU makes mipmaps while the model is measured and its meshes are merged.
      model?.materials.forEach((each) => textures.bind(0, each.baseColorTexture, model.images));
    } catch {
      // The first draw says what is wrong.
    }
  }

  beginFrame(view: View): void {
    this.context.open();
    this.frame.takeCamera(view);
    this.clearList();
    this.hasUnlisted = false;
    this.invalidate();
  }

  draw(actor: Actor, scene: Scene): void {
    const { list, frame } = this;
    const { on } = scene.environment;
    if (actor.tint[3] <= 0) return;
    const seen = frame.frustum.sees(actor);
    if (!seen && !(on.shadows && frame.shadowVolume(scene).frustum.sees(actor))) return;
    if (!this.unpainted) {
      if (this.hasUnlisted || list.draws > MAX_REPAINTED) this.settle();
      this.invalidate();
    } else if (list.size > MAX_NUMBERS) {
      this.settle();
      this.invalidate();
    }
    list.add(actor, seen);
    if (on.bones && seen) this.debugDraw.addBones(actor);
    if (on.bounds && seen) this.debugDraw.addBounds(actor);
  }

  finishStep(): void {
    this.paint();
    const { problem } = this;
    this.problem = null;
    if (problem) throw problem;
  }

  /** Paints what is waiting. Gives the canvas if it has changed since the last call. Never throws. */
  takePicture(): HTMLCanvasElement | null {
    if (this.renderedBy && !this.hasUnlisted && this.isResized) this.unpainted = true;
    this.paint();
    const forwardRenderer = this.untaken && this.context.forwardRenderer;
    this.untaken = false;
    return forwardRenderer ? (forwardRenderer.gl.canvas as HTMLCanvasElement) : null;
  }

  release(model: Model): void {
    if (this.list.uses(model)) this.settle();
    this.context.forwardRenderer?.meshes.release(model);
    for (const image of model.images) this.releaseImage(image);
  }

  releaseImage(image: ModelImage): void {
    if (this.list.uses(image)) this.settle();
    this.context.forwardRenderer?.textures.release(image);
  }

  dispose(): void {
    this.screen.dispose();
    this.context.close();
  }

  private get isResized(): boolean {
    return this.screen.width !== this.paintedWidth || this.screen.height !== this.paintedHeight;
  }

  private invalidate(): void {
    this.unpainted = true;
    this.screen.invalidate();
  }

  private clearList(): void {
    this.list.clear();
    this.debugDraw.points.used = 0;
  }

  /** Leaves the listed draws to the canvas alone. */
  private settle(): void {
    this.paint();
    this.clearList();
    this.hasUnlisted = true;
  }

  private paint(): void {
    if (!this.unpainted) return;
    this.unpainted = false;
    try {
      const forwardRenderer = this.context.open();
      const isNew = forwardRenderer !== this.renderedBy;
      const fresh = isNew || !this.hasUnlisted;
      if (isNew || (fresh && this.isResized)) this.resize(forwardRenderer);
      this.renderedBy = forwardRenderer;
      this.untaken = true;
      this.frame.light(this.scene, this.paintedHeight, this.screen.unitsHigh);
      forwardRenderer.paint(this.list, this.frame, this.scene.environment, fresh);
      forwardRenderer.drawDebugLines(this.debugDraw);
    } catch (problem) {
      this.problem = problem;
    }
  }

  private resize(forwardRenderer: ForwardRenderer): void {
    this.paintedWidth = this.screen.width;
    this.paintedHeight = this.screen.height;
    forwardRenderer.resize(this.screen);
  }
}
