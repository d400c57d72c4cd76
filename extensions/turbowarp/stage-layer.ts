import type { Screen } from "../../src/render/webgl/webgl-renderer.ts";
import { isSupported, unsupported } from "./feature-check.ts";
import { STAGE_LAYER } from "./features.ts";

const GROUP = "rig3d";
/** Full HD. Only "high quality pen" asks for more pixels than this. */
const MAX_PIXELS = 1920 * 1080;

// The parts of TurboWarp's renderer that a layer needs, which its published types lack.

interface StageSkin {
  _silhouette: { update(picture: ImageData): void };
  emitWasAltered(): void;
}

interface StageRenderer {
  readonly gl: WebGLRenderingContext;
  readonly canvas: HTMLCanvasElement;
  readonly useHighQualityRender: boolean;
  readonly exports: { Skin: new (id: number, renderer: StageRenderer) => StageSkin };
  readonly _nativeSize: [number, number];
  readonly _groupOrdering: string[];
  readonly _layerGroups: Record<string, { groupIndex: number; drawListOffset: number }>;
  readonly _allSkins: StageSkin[];
  readonly _allDrawables: { customDrawableName?: string }[];
  _nextSkinId: number;
  dirty: boolean;
  createDrawable(group: string): number;
  updateDrawableSkinId(drawable: number, skin: number): void;
  updateDrawableScale(drawable: number, percents: [number, number]): void;
  markDrawableAsNoninteractive?(drawable: number): void;
  destroyDrawable(drawable: number, group: string): void;
  destroySkin(skin: number): void;
  on(event: "NativeSizeChanged", listener: () => void): void;
  removeListener(event: "NativeSizeChanged", listener: () => void): void;
}

const stageRenderer = (): StageRenderer => Scratch.vm.renderer as unknown as StageRenderer;

export function canAddStageLayer(): boolean {
  const stage = stageRenderer();
  // A skin that is never registered serves as the sample, and holds nothing on the GPU.
  return (
    isSupported(STAGE_LAYER) && isSupported(STAGE_LAYER, "skin", new stage.exports.Skin(-1, stage))
  );
}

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
  private readonly skinId: number;
  private readonly skin: StageSkin;
  private readonly drawableId: number;
  private readonly resized = (): void => this.skin.emitWasAltered();
  private texture: WebGLTexture | null = null;
  /** The picture, while it is newer than the skin's silhouette. */
  private unread: HTMLCanvasElement | null = null;

  /** `takePicture` gives null if nothing has changed. */
  constructor(private readonly takePicture: () => HTMLCanvasElement | null) {
    if (!canAddStageLayer()) throw unsupported(STAGE_LAYER);
    const { stage } = this;
    this.skinId = stage._nextSkinId++;
    this.skin = this.createSkin();
    addLayerGroup(stage);
    stage._allSkins[this.skinId] = this.skin;
    this.drawableId = stage.createDrawable(GROUP);
    stage.updateDrawableSkinId(this.drawableId, this.skinId);
    // The texture keeps WebGL's order, bottom row first, which makes filling it a plain copy.
    stage.updateDrawableScale(this.drawableId, [100, -100]);
    stage.markDrawableAsNoninteractive?.(this.drawableId);
    // Extensions that list layers show this name.
    stage._allDrawables[this.drawableId].customDrawableName = "Rig3D";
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
    stage.destroyDrawable(this.drawableId, GROUP);
    stage.destroySkin(this.skinId);
    stage.gl.deleteTexture(this.texture);
  }

  private get sharpness(): number {
    const { canvas, useHighQualityRender } = this.stage;
    if (useHighQualityRender) return 1;
    return Math.min(1, Math.sqrt(MAX_PIXELS / (canvas.width * canvas.height)));
  }

  private createSkin(): StageSkin {
    const { stage } = this;
    const skin = Object.assign(new stage.exports.Skin(this.skinId, stage), {
      getTexture: () => this.currentTexture(),
      isMetricsReady: () => true,
      useNearest: () => false,
      updateSilhouette: () => this.readBack(),
    });
    return Object.defineProperties(skin, {
      size: { get: () => stage._nativeSize },
      rotationCenter: { get: () => stage._nativeSize.map((side) => side / 2) },
    });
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
    if (!picture) return this.texture;
    const { gl } = this.stage;
    const isFirst = !this.texture;
    gl.bindTexture(gl.TEXTURE_2D, (this.texture ??= gl.createTexture()));
    if (isFirst) {
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    this.unread = picture;
    return this.texture;
  }
}
