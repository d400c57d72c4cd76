import { expect, test } from "vitest";
import { moveAlong } from "../../../../src/world/actor/moves.ts";
import { setAngles, wrapDegrees } from "../../../../src/world/actor/transform.ts";
import { BUTTONS } from "../../../../src/world/input/player-input.ts";
import { gap } from "../../animation/skeletons.ts";
import { RATES, studio } from "../camera/studio.ts";

function playing(options?) {
  const set = studio(options);
  const hands = { x: 0, y: 0, held: 0, pressed: 0 };
  const devices = {
    poll(state) {
      Object.assign(state, hands);
      hands.pressed = 0;
    },
    offer: (...offered) => (devices.offered = offered),
    dispose: () => (devices.disposed = true),
  };
  return { ...set, hands, devices, input: set.world.input.start(() => devices) };
}

test.each([
  [0, 1, 40, 1],
  [1, 0, -50, 1],
  [-0.5, 0, 130, 0.5],
  [1, -1, -95, 1],
])("with the camera at heading 40, (%d, %d) is heading %d and amount %d", (x, y, ...wanted) => {
  const { controller, hands, input, play } = playing();
  controller.set("heading", 40);
  Object.assign(hands, { x, y });
  play(1, 1);
  expect(gap([input.heading(), input.stick("amount")], wanted)).toBeLessThan(1e-9);
  Object.assign(hands, { x: 0, y: 0 });
  play(1, 1);
  expect(gap([input.heading(), input.stick("amount")], [wanted[0], 0])).toBeLessThan(1e-9);
});

test.each(RATES)("a camera from behind does not spin the hero, at %i frames a second", (rate) => {
  const { scene, actor, hands, input, play } = playing({ behind: true, lag: 0.2 });
  const steer = () => {
    setAngles(actor, 0, input.heading(), 0);
    moveAlong(actor, [0, 0, 1], (2 * input.stick("amount")) / rate);
  };
  hands.x = 1;
  play(3, rate, steer);
  expect(gap(actor.position, [-6, 0, 0])).toBeLessThan(1e-6);
  hands.x = 0;
  play(4, rate, steer);
  expect(gap([scene.camera.heading, actor.angles[1]], [-90, -90])).toBeLessThan(1e-3);
  hands.y = -1;
  play(2, rate, steer);
  expect(gap(actor.position, [-2, 0, 0])).toBeLessThan(1e-3);
});

test("the camera still swings behind a hero who is turned by x, as a car is", () => {
  const { scene, actor, hands, input, play } = playing({ behind: true });
  hands.x = 1;
  play(1, 30, () => setAngles(actor, 0, actor.angles[1] - 2 * input.stick("x"), 0));
  expect(wrapDegrees(scene.camera.heading)).toBeCloseTo(-60, 3);
});

test("a button is just pressed for one frame, and a tap between two frames counts", () => {
  const { hands, input, play } = playing();
  const frame = (change) => {
    Object.assign(hands, change);
    play(1, 1);
    return [input.button("jump", "held"), input.button("jump", "pressed")];
  };
  expect(frame({ held: BUTTONS.action })).toEqual([false, false]);
  expect(frame({ held: BUTTONS.jump })).toEqual([true, true]);
  expect(frame({})).toEqual([true, false]);
  expect(frame({ held: 0 })).toEqual([false, false]);
  expect(frame({ pressed: BUTTONS.jump })).toEqual([true, true]);
  expect(frame({})).toEqual([false, false]);
});

test("only the touch controls that scripts read are offered, until the project stops", () => {
  const { world, devices, input, play } = playing();
  play(1, 5, () => input.button("action", "held"));
  expect(devices.offered).toEqual([false, BUTTONS.action]);
  play(2, 5, () => input.stick("amount"));
  expect(devices.offered).toEqual([true, 0]);
  world.releaseControls();
  expect(devices.disposed).toBe(true);
});
