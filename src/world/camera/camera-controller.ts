import { vec3 } from "gl-matrix";
import type { Actor } from "../actor/actor.ts";
import { newVector } from "../actor/transform.ts";
import { failure } from "../problems.ts";
import { worldBounds } from "../queries/bounds.ts";
import type { Scene } from "../scene.ts";
import type { Camera } from "./camera.ts";
import { Follow, middleOf } from "./follow.ts";

export interface Viewport {
  readonly width: number;
  readonly height: number;
}

/** Moves a scene's camera in such a way that following carries on from there. */
export class CameraController {
  constructor(
    private readonly scene: Scene,
    private readonly viewport: Viewport,
  ) {}

  private get aspect(): number {
    return this.viewport.width / this.viewport.height;
  }

  /** Following is computed whenever the camera is read, from where it was when the frame began. */
  beginFrame(seconds: number): void {
    const { scene } = this;
    // After a frame that drew nothing, the camera still has to catch up.
    if (scene.follow?.applied === false) scene.applyFollow();
    scene.follow?.restart(seconds);
  }

  /** The camera, with its automatic framing and its following brought up to date. */
  current(): Camera {
    this.scene.viewFor(this.aspect);
    return this.scene.camera;
  }

  moveTo(x: number, y: number, z: number): void {
    const { scene } = this;
    scene.applyFollow();
    scene.camera.moveTo(x, y, z);
    scene.follow?.restart();
  }

  /** While following, this chooses the point on the actor to look at. */
  pointAt(x: number, y: number, z: number): void {
    const { camera, follow, actors } = this.scene;
    const actor = follow && actors.get(follow.name);
    this.scene.applyFollow();
    camera.pointAt(x, y, z);
    if (!actor) return;
    vec3.subtract(follow.offset, camera.target, middleOf(newVector(), actor));
    follow.apply(actor, 0);
    follow.restart();
  }

  set(property: "distance" | "heading" | "tilt", value: number): void {
    if (property === "distance" && value <= 0)
      throw failure("bad-camera-distance", { distance: value });
    const camera = this.current();
    const { heading, tilt, distance } = camera;
    const wanted = { heading, tilt, distance, [property]: value };
    camera.orbitTo(wanted.heading, wanted.tilt, wanted.distance);
    if (property === "heading" && this.scene.follow?.behind) this.scene.follow.restart();
  }

  /** Fits an actor, with what is attached to it, in the picture. */
  frame(actor: Actor): void {
    const camera = this.current();
    const box = worldBounds(actor);
    const [least, greatest] = [box.subarray(0, 3), box.subarray(3)];
    const radius = vec3.distance(least, greatest) / 2;
    const middle = middleOf(newVector(), actor);
    if (radius > 0 && radius < Infinity) {
      camera.frame({ center: vec3.lerp(middle, least, greatest, 0.5), radius }, this.aspect);
    } else if (Number.isFinite(vec3.length(middle))) camera.slideTo(middle);
    this.scene.follow?.restart();
  }

  /** The camera jumps to the first actor that it follows, and glides from one actor to another. */
  follow(actor: Actor, behind: boolean, lag: number): void {
    const { scene } = this;
    const starting = !scene.follow;
    if (starting && this.current().automatic) this.frame(actor);
    const follow = (scene.follow ??= new Follow(actor.name, scene.camera));
    follow.name = actor.name;
    follow.behind = behind;
    follow.lag = lag;
    if (!starting) return;
    follow.apply(actor, 0);
    follow.restart();
  }

  stopFollowing(): void {
    this.scene.applyFollow();
    this.scene.follow = null;
  }
}
