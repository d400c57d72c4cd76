import { vec3 } from "gl-matrix";
import type { Actor } from "../actor/actor.ts";
import { DEGREES, newVector, worldHeading, worldPosition } from "../actor/transform.ts";
import type { Scene } from "../scene.ts";
import { radiusOf } from "./actor-size.ts";
import { Camera } from "./camera.ts";
import { middleOf } from "./follow.ts";
import { restBounds, restSphere } from "./framing.ts";
import { headOf } from "./head.ts";
import type { View } from "./view.ts";

/** `whole` and `face` show one actor alone. `from` and `map` show the world. */
export type Shot = "whole" | "face" | "from" | "map";

/** Each shot's vertical field of view, and how far it looks down, in degrees. */
const SHOTS: Record<Shot, { fieldOfView: number; tilt: number }> = {
  whole: { fieldOfView: 25, tilt: 8 },
  face: { fieldOfView: 25, tilt: 3 },
  from: { fieldOfView: 60, tilt: 0 },
  map: { fieldOfView: 45, tilt: 90 },
};
const MARGIN = 1.12;
/** How wide a humanoid is taken to be, for its height. Its rest pose may have the arms spread. */
const BODY_ASPECT = 0.6;
/** In heights of the head above its joint: the middle of a face's picture, and half of its side. */
const FACE = { lift: 0.38, half: 0.68 };
/** Half the height of a map, in radii of its actor. */
const MAP_REACH = 10;

const point = newVector();

/** A camera that keeps to one actor, apart from the scene's own. */
export class SecondCamera {
  shot: Shot = "whole";
  /** It keeps a name, so that an actor can be replaced. */
  name = "";
  /** 2 shows things twice as large. */
  zoom = 1;
  /** In degrees, added to the shot's own heading and tilt. */
  heading = 0;
  tilt = 0;
  private readonly camera = new Camera();

  get showsWorld(): boolean {
    return this.shot === "from" || this.shot === "map";
  }

  copyFrom({ shot, name, zoom, heading, tilt }: SecondCamera): void {
    Object.assign(this, { shot, name, zoom, heading, tilt });
  }

  viewOf(actor: Actor, scene: Scene, aspect: number): View {
    const { camera, shot, zoom } = this;
    const spread = Math.tan(SHOTS[shot].fieldOfView / DEGREES / 2);
    camera.orthographic = shot === "map";
    // A map zooms by its height, which is all that sizes an orthographic view.
    camera.fieldOfView = 2 * DEGREES * Math.atan(shot === "map" ? spread : spread / zoom);
    if (shot === "from") this.lookFrom(actor);
    else {
      const half = shot === "map" ? this.aimMap(actor) : this.aimPortrait(actor, aspect);
      // A face is seen from wherever the actor faces, but a whole actor is seen to turn.
      const heading = 180 + (shot === "face" ? worldHeading(actor) : 0) + this.heading;
      camera.orbitTo(heading, SHOTS[shot].tilt + this.tilt, half / spread);
    }
    return camera.viewFor(aspect, scene.modelSizes);
  }

  private lookFrom(actor: Actor): void {
    const { camera } = this;
    const { world, resource } = actor;
    const head = resource && headOf(resource);
    const tilt = Math.atan2(-world[9], Math.hypot(world[8], world[10])) * DEGREES;
    if (head) aboveNode(actor, head.node, head.toEyes);
    else middleOf(point, actor);
    vec3.zero(camera.target);
    camera.orbitTo(worldHeading(actor) + this.heading, tilt + this.tilt, 4 * radiusOf(actor));
    camera.slideTo(vec3.subtract(point, point, camera.position));
  }

  /** This and `aimPortrait` give half the height that the picture covers. */
  private aimMap(actor: Actor): number {
    worldPosition(this.camera.target, actor);
    return (MAP_REACH * radiusOf(actor)) / this.zoom;
  }

  private aimPortrait(actor: Actor, aspect: number): number {
    const { target } = this.camera;
    const { resource } = actor;
    const head = resource && headOf(resource);
    const radius = radiusOf(actor);
    middleOf(target, actor);
    if (!head) return (MARGIN * radius) / Math.min(1, aspect);
    const scale = radius / restSphere(resource).radius;
    if (this.shot === "face" && head.toTop > 0) {
      vec3.copy(target, aboveNode(actor, head.node, FACE.lift * head.toTop));
      return (FACE.half * scale * head.toTop) / Math.min(1, aspect);
    }
    const box = restBounds(resource);
    return (MARGIN * scale * (box[4] - box[1])) / 2 / Math.min(1, aspect / BODY_ASPECT);
  }
}

/** `lift` is in model space. */
function aboveNode(actor: Actor, node: number, lift: number): vec3 {
  worldPosition(point, actor, node);
  for (let axis = 0; axis < 3; axis++) point[axis] += actor.world[4 + axis] * lift;
  return point;
}
