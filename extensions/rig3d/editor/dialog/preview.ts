import { openingClip } from "../../../../src/assets/project/starter-script.ts";
import { TimeSlices } from "../../../../src/core/time-slices.ts";
import { texturesOf } from "../../../../src/model/material.ts";
import type { Clip, Model } from "../../../../src/model/model.ts";
import { skinPaletteOf } from "../../../../src/model/skin-palette.ts";
import { WebGLRenderer } from "../../../../src/render/webgl/webgl-renderer.ts";
import {
  clipRadius,
  restBounds,
  restSphere,
  type Sphere,
} from "../../../../src/world/camera/framing.ts";
import type { ModelResource } from "../../../../src/world/model-resource.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { translate } from "../../../shared/translate.ts";
import { bound, button, select } from "./controls.ts";
import { drawFloor } from "./floor.ts";
import { h, render } from "./view.ts";
import { words } from "./words.ts";

const NAME = "preview";
const RADIANS_A_SECOND = 0.5;
const RADIANS_A_PIXEL = 0.012;
const RADIANS_A_KEY = 0.25;
/** In radii of the model. */
const CAMERA = { distance: 3, height: 0.6 };

/** A turning model with its clips, on a scene and a renderer of its own. */
export class Preview {
  readonly element = Object.assign(document.createElement("div"), { className: "preview" });
  clip: Clip | undefined;
  /** In the file's time. */
  time = 0;
  private readonly canvas = document.createElement("canvas");
  private readonly controls = Object.assign(document.createElement("div"), { className: "row" });
  private readonly scene = new Scene();
  private readonly screen = { width: 1, height: 1, unitsHigh: 360, invalidate() {}, dispose() {} };
  private readonly renderer = new WebGLRenderer(this.screen, this.scene);
  private resource: ModelResource | undefined;
  private modelsAdded = 0;
  private isDisposed = false;
  private sphere: Sphere = { center: [0, 0, 0], radius: 1 };
  private angle = 0.4;
  private turning = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  private playing = this.turning;
  private changed = true;
  private frame = 0;
  private previous = 0;

  constructor(
    private readonly clipChosen: () => void,
    private readonly failed: (error: unknown) => void,
  ) {
    const { canvas } = this;
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", (canvas.title = translate(words.preview)));
    canvas.onpointerdown = ({ pointerId }) => canvas.setPointerCapture(pointerId);
    canvas.onpointermove = ({ buttons, movementX }) =>
      buttons && this.turnBy(-movementX * RADIANS_A_PIXEL);
    canvas.onkeydown = ({ key }) => {
      if (key === "ArrowLeft") this.turnBy(RADIANS_A_KEY);
      if (key === "ArrowRight") this.turnBy(-RADIANS_A_KEY);
    };
    this.element.append(canvas, this.controls);
  }

  /** Measures and uploads a model that is about to be shown, without holding up the page. */
  async prepare(model: Model): Promise<void> {
    if (model === this.resource?.model) return;
    const { renderer } = this;
    const clip = openingClip(model);
    const steps = [
      () => renderer.prepare(),
      ...model.materials
        .flatMap(texturesOf)
        .map((texture) => () => renderer.prepareTexture(texture, model.images)),
      () => skinPaletteOf(model),
      () => restBounds(this.resourceOf(model)),
      () => restSphere(this.resourceOf(model)),
      () => clip && clipRadius(this.resourceOf(model), clip, [0, 0, 0]),
    ];
    const slices = new TimeSlices();
    for (const step of steps) {
      if (!this.isDisposed) await step();
      await slices.yieldIfDue();
    }
  }

  /** Keeps to the clip of the same name, if the model has one. */
  show(model: Model | undefined): ModelResource | undefined {
    const { scene, resource } = this;
    if (model === resource?.model) return resource;
    cancelAnimationFrame(this.frame);
    if (resource) {
      scene.removeModel(resource);
      this.renderer.release(resource.model);
      for (const image of resource.model.images)
        if (!model?.images.includes(image)) this.renderer.releaseImage(image);
    }
    this.resource = model && this.resourceOf(model);
    if (!model) return undefined;
    const same = model.clips.find(({ name }) => name === this.clip?.name);
    const earlier = resource?.model.clips ?? [];
    const renamed =
      earlier.length === model.clips.length && model.clips[earlier.indexOf(this.clip!)];
    this.play(same ?? (renamed || openingClip(model)));
    this.frame = requestAnimationFrame(this.step);
    return this.resource;
  }

  play(clip: Clip | undefined): void {
    const resource = this.resource!;
    if (clip?.name !== this.clip?.name) this.time = clip?.start ?? 0;
    this.clip = clip;
    const { animator } = this.scene.createActor(NAME, resource).skeleton!;
    this.sphere = restSphere(resource);
    if (clip) {
      animator.play(clip);
      const reach = clipRadius(resource, clip, this.sphere.center);
      this.sphere.radius = Math.max(this.sphere.radius, reach);
    }
    this.changed = true;
    this.showControls();
  }

  dispose(): void {
    this.isDisposed = true;
    this.show(undefined);
    this.renderer.dispose();
  }

  /** The scene holds two models while the next one is prepared. */
  private resourceOf(model: Model): ModelResource {
    const { scene } = this;
    const known = [...scene.models.values()].find((each) => each.model === model);
    return known ?? scene.addModel(String(this.modelsAdded++), model, false);
  }

  private turnBy(radians: number): void {
    this.turning = false;
    this.angle += radians;
    this.changed = true;
  }

  private showControls(): void {
    const { clip } = this;
    const { clips } = this.resource!.model;
    const choose = (chosen: string): void => {
      this.play(clips.find(({ name }) => name === chosen));
      this.clipChosen();
    };
    const moveTo = (time: number, playing: boolean): void => {
      Object.assign(this, { time, playing, changed: true });
      this.showControls();
    };
    render(this.controls, [
      select([["", words.restPose], ...clips.map(({ name }) => name)], {
        "aria-label": translate(words.clip),
        ...bound(clip?.name, choose),
      }),
      button(this.playing ? words.pause : words.play, () => moveTo(this.time, !this.playing)),
      h("input", {
        type: "range",
        "aria-label": translate(words.time),
        disabled: !clip,
        min: (clip?.start ?? 0).toFixed(2),
        max: (clip?.end ?? 0).toFixed(2),
        step: 0.01,
        oninput: ({ target }: Event) => moveTo(Number((target as HTMLInputElement).value), false),
      }),
      h("output", { "aria-live": "off" }),
    ]);
  }

  private readonly step = (now: number): void => {
    const seconds = Math.min((now - this.previous) / 1000, 0.25);
    this.previous = now;
    const { clip, canvas, screen } = this;
    if (this.playing && this.turning) this.angle += seconds * RADIANS_A_SECOND;
    if (this.playing && clip) {
      this.time = clip.start + ((this.time - clip.start + seconds) % (clip.end - clip.start) || 0);
    }
    const density = Math.min(devicePixelRatio, 2);
    screen.width = Math.round(canvas.clientWidth * density);
    screen.height = Math.round(canvas.clientHeight * density);
    const resized = screen.width !== canvas.width || screen.height !== canvas.height;
    try {
      if ((this.playing || this.changed || resized) && screen.width * screen.height > 0)
        this.draw();
      this.frame = requestAnimationFrame(this.step);
    } catch (error) {
      this.failed(error);
    }
  };

  private draw(): void {
    const { scene, renderer, canvas, screen, controls, angle, time } = this;
    const { center, radius } = this.sphere;
    const [x, y, z] = center;
    const aspect = screen.width / screen.height;
    const distance = (radius * CAMERA.distance) / Math.min(1, aspect);
    const actor = scene.actors.get(NAME)!;
    if (this.clip) actor.skeleton!.animator.setTime(time);
    scene.camera.pointAt(x, y, z);
    scene.camera.moveTo(
      x + Math.sin(angle) * distance,
      y + radius * CAMERA.height,
      z + Math.cos(angle) * distance,
    );
    const view = scene.viewFor(aspect);
    renderer.beginFrame(view);
    renderer.draw(actor, scene);
    renderer.finishStep();
    // Setting the size also clears the canvas.
    canvas.width = screen.width;
    canvas.height = screen.height;
    const context = canvas.getContext("2d")!;
    drawFloor(context, view, radius);
    const picture = renderer.takePicture();
    if (picture) context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    controls.querySelector("input")!.value = String(time);
    controls.querySelector("output")!.value = translate(words.seconds, {
      seconds: time.toFixed(2),
    });
    this.changed = false;
  }
}
