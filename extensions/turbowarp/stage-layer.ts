import type { Screen } from "../../src/render/webgl/webgl-renderer.ts";
import { isSupported, unsupported } from "./feature-check.ts";
import { STAGE_LAYER } from "./features.ts";
import {
  addSkin,
  bindTextureOf,
  removeSkin,
  sampleSkin,
  stageRenderer,
  type StageRenderer,
  type StageSkin,
} from "./skins/stage-renderer.ts";

const GROUP = "rig3d";
const SPRITE_GROUP = "sprite";
/** Full HD. Only "high quality pen" asks for more pixels than this. */
const MAX_PIXELS = 1920 * 1080;

export const canAddStageLayer = (): boolean =>
  isSupported(STAGE_LAYER) && isSupported(STAGE_LAYER, "skin", sampleSkin());

/** Behind every sprite, in front of every sprite, or just in front of one. */
export type LayerPlace = "back" | "front" | VM.Target;

/** Above the backdrop and the video, below the pen and the sprites. */
function addLayerGroup({ _groupOrdering: order, _layerGroups: groups }: StageRenderer): void {
  if (order.includes(GROUP)) return;
  groups[GROUP] = { ...groups.pen };
  order.splice(order.indexOf("pen"), 0, GROUP);
  order.forEach((name, position) => (groups[name].groupIndex = position));
}

/** Shows a canvas on the stage. The canvas is asked for only when the stage needs its pixels. */
export class StageLayer implements Screen {
  private readonly stage = stageRenderer();
  private readonly skin: StageSkin;
  private group = GROUP;
  private drawableId: number;
  private readonly resized = (): void => this.skin.emitWasAltered();
  /** The picture, while it is newer than the skin's silhouette. */
  private unread: HTMLCanvasElement | null = null;

  /** `takePicture` gives null if nothing has changed. */
  constructor(private readonly takePicture: () => HTMLCanvasElement | null) {
    if (!canAddStageLayer()) throw unsupported(STAGE_LAYER);
    const { stage } = this;
    this.skin = addSkin({
      size: () => stage._nativeSize,
      getTexture: () => this.currentTexture(),
      updateSilhouette: () => this.readBack(),
    });
    addLayerGroup(stage);
    this.drawableId = this.createDrawable();
    stage.on("NativeSizeChanged", this.resized);
  }

  get width(): number {
    return Math.round(this.stage.canvas.width * this.sharpness);
  }

  get height(): number {
    return Math.round(this.stage.canvas.height * this.sharpness);
  }

  get unitsHigh(): number {
    return this.stage._nativeSize[1];
  }

  invalidate(): void {
    this.stage.dirty = true;
  }

  dispose(): void {
    const { stage } = this;
    stage.removeListener("NativeSizeChanged", this.resized);
    stage.destroyDrawable(this.drawableId, this.group);
    removeSkin(this.skin);
  }

  /** Among the sprites it keeps its place as one of them does, so they can still pass it. */
  moveTo(place: LayerPlace): void {
    const { stage } = this;
    const group = place === "back" || (place !== "front" && place.isStage) ? GROUP : SPRITE_GROUP;
    if (group !== this.group) {
      stage.destroyDrawable(this.drawableId, this.group);
      this.group = group;
      this.drawableId = this.createDrawable();
    }
    if (group === GROUP) return;
    // It goes to the front first, so that taking it out of the order does not move the sprite.
    stage.setDrawableOrder(this.drawableId, Infinity, group);
    if (typeof place === "string") return;
    stage.setDrawableOrder(this.drawableId, stage.getDrawableOrder(place.drawableID) + 1, group);
  }

  private get sharpness(): number {
    const { canvas, useHighQualityRender } = this.stage;
    if (useHighQualityRender) return 1;
    return Math.min(1, Math.sqrt(MAX_PIXELS / (canvas.width * canvas.height)));
  }

  private createDrawable(): number {
    const { stage } = this;
    const drawableId = stage.createDrawable(this.group);
    stage.updateDrawableSkinId(drawableId, this.skin.id);
    // The texture keeps WebGL's order, bottom row first, which makes filling it a plain copy.
    stage.updateDrawableScale(drawableId, [100, -100]);
    stage.markDrawableAsNoninteractive?.(drawableId);
    // Extensions that list layers show this name.
    stage._allDrawables[drawableId].customDrawableName = "Rig3D";
    return drawableId;
  }

  /** "Touching color" sees the picture, as it sees the pen's. Only then are pixels read back. */
  private readBack(): void {
    this.currentTexture();
    if (!this.unread) return;
    const canvas = document.createElement("canvas");
    const [width, height] = ([canvas.width, canvas.height] = this.stage._nativeSize);
    const context = canvas.getContext("2d", { willReadFrequently: true })!;
    context.scale(1, -1);
    context.drawImage(this.unread, 0, -height, width, height);
    this.skin._silhouette.update(context.getImageData(0, 0, width, height));
    this.unread = null;
  }

  private currentTexture(): WebGLTexture | null {
    const picture = this.takePicture();
    if (!picture) return this.skin._texture;
    const { gl } = this.stage;
    bindTextureOf(this.skin);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    this.unread = picture;
    return this.skin._texture;
  }
}
