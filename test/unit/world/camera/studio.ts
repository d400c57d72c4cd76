import { vec3 } from "gl-matrix";
import { radiusOf } from "../../../../src/world/camera/actor-size.ts";
import { World } from "../../../../src/world/world.ts";
import { hero } from "../../animation/skeletons.ts";

export const RATES = [5, 30, 144];

/** A hero at the origin who faces +Z, and a level camera that follows from 6 behind him. */
export function studio({ behind = false, lag = 0 } = {}) {
  const world = new World({
    viewport: { width: 480, height: 360 },
    queueEvents() {},
    runEventScripts() {},
    finishDrawing: () => void world.scene.viewFor(4 / 3),
    report(error) {
      throw error;
    },
  });
  const { scene, cameraController: controller } = world;
  scene.addModel("hero", hero);
  const actor = scene.actors.get("hero");
  controller.follow(actor, behind, lag);
  controller.set("heading", 0);
  controller.set("tilt", 0);
  controller.set("distance", 6);
  const place = (moved, ...position) => {
    moved.position.set(position);
    moved.moved();
    return moved;
  };
  return {
    world,
    scene,
    controller,
    actor,
    place,
    radius: radiusOf(actor),
    middle: scene.camera.target[1],
    eye: () => Array.from(scene.viewFor(4 / 3).position),
    /** A box around a point. */
    box(name, size, middle) {
      const box = world.shapes.createActor(name, "box", size);
      const bounds = box.skeleton.bounds(new Float64Array(6));
      const own = vec3.lerp([0, 0, 0], bounds.subarray(0, 3), bounds.subarray(3), 0.5);
      return place(box, ...vec3.subtract(own, middle, own));
    },
    /** `script` runs in each frame, as a forever loop does. */
    play(seconds, rate, script = () => {}) {
      for (let frame = 0; frame < Math.round(seconds * rate); frame++) {
        world.beginFrame(1 / rate);
        script();
        world.endFrame();
      }
    },
  };
}
