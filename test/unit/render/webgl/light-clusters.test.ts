import { vec3, vec4 } from "gl-matrix";
import { expect, test } from "vitest";
import { LightClusters } from "../../../../src/render/webgl/lights/light-clusters.ts";
import { PunctualLights } from "../../../../src/render/webgl/lights/punctual-lights.ts";
import {
  LIGHT_SIZE,
  MASK_WORDS,
  MAX_LIGHTS,
  SLABS,
} from "../../../../src/render/webgl/shaders/punctual-lights.ts";
import { setAngles } from "../../../../src/world/actor/transform.ts";
import { Frustum } from "../../../../src/world/camera/frustum.ts";
import { Light } from "../../../../src/world/components/light.ts";
import { Scene } from "../../../../src/world/scene.ts";

let seed = 7;
const between = (least, most) =>
  least + ((most - least) * (seed = (seed * 16807) % 2147483647)) / 2147483647;
const somewhere = () => [between(-20, 20), between(0, 3), between(-20, 20)];

/** A hall of lights, a third of them spots, seen from inside. */
function hall(count, orthographic) {
  const scene = new Scene();
  for (let n = 0; n < count; n++) {
    const actor = scene.createActor(`L${n}`, null);
    actor.position.set(somewhere());
    setAngles(actor, between(-90, 90), between(0, 360), 0);
    const cone = n % 3 ? undefined : between(1, 180);
    scene.lights.set(actor, new Light([1, 1, 1], between(1, 5), cone));
  }
  scene.camera.moveTo(4, orthographic ? 30 : 2, 17);
  scene.camera.pointAt(0, 0, 0);
  Object.assign(scene.camera, { orthographic, fieldOfView: 70 });
  const view = scene.viewFor(4 / 3);
  const lights = new PunctualLights();
  lights.gather(scene.lights.actors, view, new Frustum().setFrom(view.viewProjection));
  return { view, lights };
}

test.each([false, true])("a cluster lists all that reach it, and few more (flat: %s)", (flat) => {
  const { view, lights } = hall(250, flat);
  const { floats, count } = lights;
  const clusters = new LightClusters(new Uint32Array(3 * SLABS * MASK_WORDS));
  clusters.assign(lights, view);
  const [start, scale] = clusters.slices;
  const tally = { reaching: 0, listed: 0, missed: 0, points: 0 };
  while (tally.points < 2000) {
    const point = somewhere();
    const [x, y, , w] = vec4.transformMat4([], [...point, 1], view.viewProjection);
    const depth = -vec3.transformMat4([], point, view.view)[2];
    if (Math.max(Math.abs(x), Math.abs(y)) > w) continue;
    tally.points++;
    const slabs = [x / w / 2 + 0.5, y / w / 2 + 0.5, Math.sqrt(Math.max(depth - start, 0) * scale)]
      .map((share) => Math.min(Math.floor(share * SLABS), SLABS - 1))
      .map((slab, axis) => (axis * SLABS + slab) * MASK_WORDS);
    vec3.subtract(point, point, view.position);
    for (let n = 0; n < count; n++) {
      const light = floats.subarray(n * LIGHT_SIZE);
      const away = vec3.subtract([], point, light);
      const along = vec3.dot(away, light.subarray(8)) / vec3.length(away);
      const reaches = vec3.squaredLength(away) * light[3] < 1 && light[11] + along * light[7] > 0;
      const isListed = slabs.every((at) => (clusters.masks[at + (n >> 5)] >>> (n & 31)) & 1);
      tally.reaching += reaches;
      tally.listed += isListed;
      tally.missed += reaches && !isListed;
    }
  }
  expect(count).toBeGreaterThan(128);
  expect(tally.reaching).toBeGreaterThan(tally.points);
  expect(tally.missed).toBe(0);
  expect(tally.listed).toBeLessThan(3 * tally.reaching);
});

test("of too many lights, the nearest are kept", () => {
  const { lights } = hall(2000, false);
  expect(lights.count).toBe(MAX_LIGHTS);
  for (let n = 0; n < MAX_LIGHTS; n++)
    expect(vec3.length(lights.floats.subarray(n * LIGHT_SIZE))).toBeLessThan(17);
});
