import { vec3 } from "gl-matrix";
import type { Actor } from "../../src/world/actor/actor.ts";
import { newVector } from "../../src/world/actor/transform.ts";
import type { Camera } from "../../src/world/camera/camera.ts";
import { Follow, middleOf } from "../../src/world/camera/follow.ts";
import { failure } from "../../src/world/problems.ts";
import { worldBounds } from "../../src/world/queries/bounds.ts";
import type { Engine, Feature } from "./engine.ts";

/** Moves the camera for blocks, in a way that following carries on from. */
export class CameraControl implements Feature {
  constructor(private readonly engine: Engine) {}

  beforeStep(seconds: number): void {
    const { scene } = this.engine;
    // After a step that drew nothing, the camera still has to catch up.
    if (scene.follow?.applied === false) scene.applyFollow();
    scene.follow?.restart(seconds);
  }

  projectStarted(): void {
    this.engine.scene.follow = null;
  }

  /** The camera, with its automatic framing and its following brought up to date. */
  current(): Camera {
    this.engine.display.view();
    return this.engine.scene.camera;
  }

  moveTo(x: number, y: number, z: number): void {
    const { camera, follow } = this.engine.scene;
    this.engine.scene.applyFollow();
    camera.moveTo(x, y, z);
    follow?.restart();
  }

  /** While following, this chooses the point on the actor to look at. */
  pointAt(x: number, y: number, z: number): void {
    const { camera, follow, actors } = this.engine.scene;
    const actor = follow && actors.get(follow.name);
    this.engine.scene.applyFollow();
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
    if (property === "heading" && this.engine.scene.follow?.behind)
      this.engine.scene.follow.restart();
  }

  frame(actor: Actor): void {
    const camera = this.current();
    const box = worldBounds(actor);
    const [least, greatest] = [box.subarray(0, 3), box.subarray(3)];
    const radius = vec3.distance(least, greatest) / 2;
    const { stageWidth, stageHeight } = this.engine.runtime;
    const middle = middleOf(newVector(), actor);
    if (radius > 0 && radius < Infinity) {
      camera.frame(
        { center: vec3.lerp(middle, least, greatest, 0.5), radius },
        stageWidth / stageHeight,
      );
    } else if (Number.isFinite(vec3.length(middle))) camera.slideTo(middle);
    this.engine.scene.follow?.restart();
  }

  /** The first actor is jumped to. From one actor to another, the camera glides. */
  follow(actor: Actor, behind: boolean, lag: number): void {
    const { scene } = this.engine;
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
    this.engine.scene.applyFollow();
    this.engine.scene.follow = null;
  }
}
