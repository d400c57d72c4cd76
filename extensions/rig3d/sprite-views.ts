import type { Pacer } from "../../src/render/pacer.ts";
import { SecondRenderer } from "../../src/render/webgl/second-renderer.ts";
import { SecondCamera, type Shot } from "../../src/world/camera/second-camera.ts";
import type { Scene } from "../../src/world/scene.ts";
import { type ErrorRecorder, guarded } from "../turbowarp/life-cycle.ts";
import { LiveSkin } from "../turbowarp/skins/live-skin.ts";
import { failure } from "./problems.ts";

export type ViewSetting = "zoom" | "heading" | "tilt";

/** What one sprite or clone shows. */
class SpriteView {
  readonly camera = new SecondCamera();
  readonly target = { framebuffer: null, width: 0, height: 0 };
  readonly skin: LiveSkin;
  readonly size: [number, number];

  constructor(
    sprite: VM.Target,
    paint: (view: SpriteView, context: CanvasRenderingContext2D) => void,
  ) {
    this.skin = new LiveSkin(sprite, (context) => paint(this, context));
    this.size = this.skin.size;
  }
}

/** The sprites and clones that show a second camera's picture in place of their costumes. */
export class SpriteViews {
  /** Made for the first picture that is painted. */
  renderer: SecondRenderer | undefined;
  private readonly views = new Map<VM.Target, SpriteView>();

  constructor(
    private readonly scene: () => Scene,
    private readonly pacer: Pacer,
    private readonly errors: ErrorRecorder,
  ) {}

  get isAnyVisible(): boolean {
    if (this.views.size > 0)
      for (const sprite of this.views.keys()) if (sprite.visible) return true;
    return false;
  }

  /** Keeps the settings of a picture that the sprite has. The size is in stage units. */
  show(sprite: VM.Target, shot: Shot, name: string, width: number, height: number): void {
    const { camera, size, skin } = this.views.get(sprite) ?? this.add(sprite);
    camera.shot = shot;
    camera.name = name;
    size[0] = width;
    size[1] = height;
    skin.invalidate();
  }

  set(sprite: VM.Target, setting: ViewSetting, value: number): void {
    const view = this.views.get(sprite);
    if (!view) throw failure("no-sprite-view", { sprite: sprite.getName() });
    view.camera[setting] = value;
    view.skin.invalidate();
  }

  /** `rename` gives the name of the clone's actor from that of its parent's. */
  copy(parent: VM.Target, clone: VM.Target, rename: (name: string) => string): void {
    const source = this.views.get(parent);
    if (!source) return;
    const { camera, size } = source;
    this.add(clone).camera.copyFrom(camera);
    this.show(clone, camera.shot, rename(camera.name), size[0], size[1]);
  }

  remove(sprite: VM.Target): void {
    this.views.get(sprite)?.skin.dispose();
    this.views.delete(sprite);
  }

  /** The world may have changed since the pictures were painted. */
  age(): void {
    if (this.views.size > 0) for (const { skin } of this.views.values()) skin.age();
  }

  /** Gives every sprite its costume back. The renderer stays, with the shaders that it has compiled. */
  clear(): void {
    for (const sprite of this.views.keys()) this.remove(sprite);
  }

  reset(): void {
    this.clear();
    this.renderer?.dispose();
    this.renderer = undefined;
  }

  private add(sprite: VM.Target): SpriteView {
    const view = new SpriteView(sprite, guarded(this.errors, this.paint));
    this.views.set(sprite, view);
    return view;
  }

  /** Without its actor, a picture is clear. */
  private readonly paint = (view: SpriteView, context: CanvasRenderingContext2D): void => {
    const scene = this.scene();
    const actor = scene.actors.get(view.camera.name);
    if (!actor) return;
    const { target } = view;
    target.width = context.canvas.width;
    target.height = context.canvas.height;
    this.renderer ??= new SecondRenderer(scene, this.pacer);
    const canvas = this.renderer.renderPicture(view, actor);
    if (canvas) context.drawImage(canvas, 0, target.height - canvas.height);
  };
}
