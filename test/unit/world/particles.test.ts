import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parseParticles } from "../../../src/assets/particles/parse-particles.ts";
import { LAYER_KEYS } from "../../../src/assets/particles/schema.ts";
import { EffectLook, ParticleEffect } from "../../../src/world/particles/effect.ts";
import { KNOT, PHASE_AT, TIME_AT } from "../../../src/world/particles/emitter-path.ts";
import { layerOf } from "../../../src/world/particles/layer.ts";
import { Emitters, MAX_EMITTERS } from "../../../src/world/particles/particle-system.ts";
import { presetLook, PRESETS } from "../../../src/world/particles/presets.ts";
import { setLocalMatrix } from "../../../src/world/actor/transform.ts";
import { Scene } from "../../../src/world/scene.ts";

const parse = (text: string) => parseParticles(Buffer.from(text), "a.particles.json");
const fileOf = (...layers) => JSON.stringify({ version: 1, layers }, null, 2);

describe("a particle file", () => {
  test("can hold each built-in effect, also as Windows saves it", () => {
    for (const layers of Object.values(PRESETS))
      expect(parse(`\ufeff${fileOf(...layers).replaceAll("\n", "\r\n")}`).layers).toEqual(layers);
  });

  test.each([
    ["{", { code: "particles-not-json" }],
    ['{"version": 2}', { code: "particles-too-new" }],
    ['{"version": 1}', { code: "particles-missing-key", values: { key: "layers" } }],
    [fileOf(), { code: "particles-wrong-length" }],
    [fileOf({ colour: "#ff0000" }), { code: "particles-unknown-key", values: { key: "colour" } }],
    [
      fileOf({}, { color: "red" }),
      { code: "particles-malformed", values: { key: "layers[1].color" } },
    ],
    [fileOf({ count: 1e9 }), { code: "particles-malformed", values: { key: "layers[0].count" } }],
  ])("is refused with its cause: %#", (text, { code, values = {} }) => {
    const failure = expect.objectContaining({ code, values: expect.objectContaining(values) });
    expect(() => parse(text)).toThrow(failure);
  });

  test("has each of its keys in the manual", () => {
    const rows = readFileSync("docs/formats/particles.md", "utf8").matchAll(/^\| `(\w+)`/gm);
    expect(Array.from(rows, ([, key]) => key)).toEqual(LAYER_KEYS);
  });
});

describe("an emitter", () => {
  const effect = new ParticleEffect(new EffectLook([layerOf({ life: 1 })]));

  /** Its path after five seconds of very short steps. */
  function pathAlong(xAt: (step: number) => number) {
    const scene = new Scene();
    const actor = scene.createActor("a", null);
    const matrix = actor.world.slice();
    scene.particles.setOnActor(effect, actor, -1, true);
    for (let step = 0; step <= 5000; step++) {
      matrix[12] = xAt(step);
      setLocalMatrix(actor, matrix);
      scene.particles.advance(0.001);
    }
    return actor.component(Emitters).list[0].path;
  }

  test("keeps a short path that is near the true one, and covers its particles' lives", () => {
    expect(pathAlong(() => 0).count).toBeLessThanOrEqual(3);
    const { knots, count } = pathAlong((step) => Math.sin(step / 100));
    expect(count).toBeLessThan(40);
    for (let at = 0; at < (count - 1) * KNOT; at += KNOT) {
      const halfway = (offset) => (knots[at + offset] + knots[at + KNOT + offset]) / 2;
      const error = Math.abs(halfway(0) - Math.sin(10 * halfway(TIME_AT)));
      expect(error).toBeLessThan(1.5 * effect.look.tolerance);
    }
    expect(knots[TIME_AT]).toBeLessThan(4);
    expect(knots[(count - 1) * KNOT + PHASE_AT]).toBeCloseTo(5);
  });

  test("emits nothing on the way when it is put far away", () => {
    const { knots, count } = pathAlong((step) => (step < 4500 ? 0 : 100));
    const after = knots.findIndex((x, at) => at % KNOT === 0 && x === 100);
    expect(after).toBeLessThan(count * KNOT);
    expect(knots[after + PHASE_AT]).toBe(knots[after - KNOT + PHASE_AT]);
  });

  test("goes on after a huge step of the clock", () => {
    const { particles } = new Scene();
    particles.advance(1e17);
    particles.burst(effect, null, -1, [0, 0, 0]);
    particles.advance(0.5);
    expect(particles.ending).toHaveLength(1);
  });

  test("from a prefab can be stopped by its name after the green flag", () => {
    const scene = new Scene();
    const { particles, prefabs } = scene;
    const torch = scene.createActor("torch", null);
    const names = ["fire", "big fire"];
    for (const name of [...names, "unused"]) particles.define(name, presetLook("fire"));
    for (const name of names) {
      particles.effects.get(name).set("size", 2);
      particles.setOnActor(particles.effects.get(name), torch, -1, true);
    }
    prefabs.save("torch", torch);
    scene.resetActors();
    particles.reset(prefabs.actors());
    const sizes = Array.from(particles.effects, ([name, { look }]) => [name, look.settings.size]);
    expect(sizes).toEqual([
      ["fire", 1],
      ["big fire", 2],
    ]);
    const copy = scene.copyActor(prefabs.roots.get("torch"), "copy");
    for (const name of names) particles.setOnActor(particles.effects.get(name), copy, -1, false);
    expect(particles.onActors.actors.size).toBe(0);
  });

  test("is limited in number, and forgotten when its particles have died", () => {
    const { particles } = new Scene();
    for (let x = 0; x < MAX_EMITTERS; x++) particles.setAtPoint(effect, [x, 0, 0], true);
    particles.setAtPoint(effect, [0, 0, 0], true);
    expect(() => particles.setAtPoint(effect, [-1, 0, 0], true)).toThrow("too-many-emitters");
    for (let x = 0; x <= MAX_EMITTERS; x++) particles.burst(effect, null, -1, [x, 0, 0]);
    expect(particles.ending).toHaveLength(MAX_EMITTERS);
    particles.advance(1);
    expect(particles.ending).toEqual([]);
  });
});
