// Runs in the page, beside the pilot: plays the platformer with the keyboard.

const WAITING_FOR_PROMISE = 1;

const place = (NAME: string) =>
  ["x", "y", "z"].map((PROPERTY) => pilot.run("actorProperty", { PROPERTY, NAME }));
const isGrounded = () =>
  vm.runtime.getOpcodeFunction("rig3dPhysics_bodyIs")(
    { NAME: "hero", STATE: "grounded" },
    { target: vm.runtime.targets[0] },
  );

const clips = new Set();

function holdUntil(isDone: () => boolean, keys: () => string[] = () => []) {
  for (let steps = 0; !isDone(); steps++) {
    if (steps > 600) throw new Error(`Stuck at ${place("hero")} with ${pilot.variable("coins")}`);
    pilot.hold(...keys());
    pilot.step();
    clips.add(pilot.run("animationInfo", { PROPERTY: "name", NAME: "hero" }));
  }
  pilot.hold();
}

/** The camera looks along +Z, so +X is to the left. */
function runTo(x: number, z: number) {
  const key = (gap, more, less) => (Math.abs(gap) < 0.1 ? [] : [gap > 0 ? more : less]);
  const keys = () => [
    ...key(x - pilot.hero("x"), "ArrowLeft", "ArrowRight"),
    ...key(z - pilot.hero("z"), "ArrowUp", "ArrowDown"),
  ];
  holdUntil(() => keys().length === 0, keys);
}

function jumpTo(x: number, z: number) {
  holdUntil(
    () => !isGrounded(),
    () => [" "],
  );
  runTo(x, z);
  holdUntil(isGrounded);
}

const LEGS = {
  async start() {
    const isWaiting = (thread) => thread.status === WAITING_FOR_PROMISE;
    for (let steps = 0; steps < 30; steps++) {
      pilot.step();
      while (vm.runtime.threads.some(isWaiting)) await new Promise((go) => setTimeout(go, 5));
    }
    pilot.wait(0.5);
  },
  meadow() {
    runTo(-2.95, 1.6);
    runTo(-2.95, 3.45);
    jumpTo(-2.95, 3.45);
    runTo(-2.95, 1.6);
    runTo(-5.8, 2);
    jumpTo(-8.8, 2.8);
    runTo(-10, 3);
    runTo(-8.6, 2.6);
    jumpTo(-5.4, 1.8);
    runTo(0, 1.5);
    runTo(0, 4.6);
  },
  slope: () => runTo(0, 17.5),
  castle() {
    runTo(3.3, 17.4);
    pilot.wait(0.5);
    runTo(1.2, 18);
    runTo(0, 22);
    runTo(-1.7, 22);
    jumpTo(-2.7, 22);
    jumpTo(-4, 22);
    runTo(0, 24);
  },
  stairs: () => (runTo(0, 31), runTo(0.9, 33)),
  fall() {
    holdUntil(
      () => pilot.hero("y") < -5,
      () => ["ArrowLeft"],
    );
    holdUntil(() => pilot.hero("y") > 0);
    pilot.wait(0.5);
  },
  stones() {
    runTo(-0.8, 36.2);
    jumpTo(-1.4, 38.9);
    runTo(-1.5, 39.3);
    runTo(-0.7, 40.2);
    jumpTo(1.2, 42.4);
    runTo(1.5, 42.7);
    runTo(0.9, 43.7);
    jumpTo(-0.5, 46.2);
    runTo(-0.2, 47.2);
  },
  lift() {
    holdUntil(() => place("lift")[1] < 4.9);
    jumpTo(0, 50);
    holdUntil(() => pilot.hero("y") > 10.05);
    runTo(0, 55);
  },
  spring: () => (runTo(0, 58), pilot.wait(1)),
};

export async function play(leg: keyof typeof LEGS) {
  await LEGS[leg]();
  const costumeOf = (name) => vm.runtime.getSpriteTargetByName(name).getCurrentCostume().name;
  return {
    place: place("hero"),
    counter: costumeOf("Coins"),
    banner: costumeOf("Banner"),
    clips: [...clips],
  };
}
