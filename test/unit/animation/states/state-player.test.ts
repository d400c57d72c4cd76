import { describe, expect, it } from "vitest";
import { StatePlayer } from "../../../../src/animation/states/state-player.ts";
import { buildModel } from "../../../../src/model/build-model.ts";
import { draftNode, emptyDraft } from "../../../../src/model/draft.ts";
import { World } from "../../../../src/world/world.ts";
import { hero, keys } from "../skeletons.ts";

/** Each clip's seconds, and the heights between which it moves the one node. */
const CLIPS = {
  Sit: [2, 0, 0],
  Rise: [1, 0, 10],
  Stand: [2, 10, 10],
  Walk: [1, 20, 30],
  Run: [0.5, 40, 50],
  Punch: [0.5, 60, 70],
  Pose: [0, 80, 80],
};

const lift = buildModel({
  ...emptyDraft(),
  nodes: [draftNode({ name: "node" })],
  clips: Object.entries(CLIPS).map(([name, [end, from, to]]) => ({
    name,
    fileName: name,
    start: 0,
    end,
    markers: name === "Rise" ? [{ name: "half", time: 0.5 }] : [],
    channels: [keys(0, "translation", [0, end], [0, from, 0, 0, to, 0])],
  })),
});

/** Every clip is a state of its own name. A link is written "from to leave fade". */
function machine(links: string[], model = lift, held = ["Rise", "Punch"]) {
  const log: string[] = [];
  let step = 0;
  const world = new World({
    viewport: { width: 1, height: 1 },
    queueEvents(events) {
      for (const { actor, state, marker, when } of events) {
        const time = Number((world.scene.time - step * (1 - when)).toFixed(5)) + 0;
        log.push(`${time} ${actor === "a" ? "" : `${actor}:`}${state ?? marker ?? "end"}`);
      }
    },
    report: (error) => expect.fail(String(error)),
  });
  const { scene } = world;
  const { library } = scene.addModel("a", model).rig;
  for (const { name } of model.clips)
    library.states.setState({ name, clip: name, mode: held.includes(name) ? "hold" : "loop" });
  const link = (text: string) => {
    const [from, to, leave, fade] = text.split(" ");
    library.states.setLink({ from, to, leave, fade: Number(fade) });
  };
  links.forEach(link);
  const skeleton = (name = "a") => scene.actors.get(name).skeleton;
  const player = (name = "a") => StatePlayer.of(skeleton(name).animator, skeleton(name).rig);
  const state = (name: string) => skeleton().rig.library.states.states.get(name);
  return {
    world,
    scene,
    library,
    log,
    link,
    player,
    state,
    animator: skeleton().animator,
    go: (name: string, actor = "a") => player(actor).goTo(state(name)),
    height: (name = "a") => skeleton(name).matrices[13],
    advance(seconds: number, steps = 1) {
      step = seconds / steps;
      for (let count = 0; count < steps; count++) world.advance(step);
    },
  };
}

const ROUTE = [
  "Sit Rise now 0.2",
  "Rise Stand auto 0.2",
  "Stand Walk now 0.4",
  "Walk Run inStep 0.2",
];

describe.each([1, 2, 7, 51, 400])("in %i steps", (steps) => {
  it("sitting to running passes through each state, at the times that the links give", () => {
    const { go, advance, log, height, player } = machine(ROUTE);
    go("Sit");
    go("Run");
    expect([player().state, player().route]).toEqual(["Rise", ["Stand", "Walk", "Run"]]);
    advance(1.7, steps);
    expect(log).toEqual(["0 Sit", "0 Rise", "0.5 half", "1 end", "1 Stand", "1.2 Walk", "1.6 Run"]);
    // Half faded: Walk is 0.5 through its cycle, and Run 0.4 + 0.1 / 0.5 through its own.
    expect(height()).toBeCloseTo((25 + 46) / 2, 4);
    expect([player().state, player().previous, player().route]).toEqual(["Run", "Walk", []]);
    expect(player().seconds).toBeCloseTo(0.1, 5);
  });

  it("a loop leaves at the end of the cycle that it is in, at any speed", () => {
    const { go, advance, log, height, animator } = machine(["Walk Run atEnd 0"]);
    go("Walk");
    advance(2.25);
    animator.speed = 1.5;
    go("Run");
    advance(0.6, steps);
    expect(log).toEqual(["0 Walk", "2.75 Run"]);
    expect(height()).toBeCloseTo(43, 4);
  });

  it("played backwards, a clip ends at its start", () => {
    const { go, advance, log, animator } = machine(["Rise Stand auto 0"]);
    animator.speed = -2;
    go("Rise");
    advance(0.7, steps);
    expect(log).toEqual(["0 Rise", "0.25 half", "0.5 end", "0.5 Stand"]);
  });

  it.each([
    ["Rise", "Stand", ["0 Rise", "0.25 half", "0.5 end", "0.5 Stand"]],
    ["Walk", "Stand", ["0 Walk", "0.5 Stand"]],
  ])("reversed just after it is entered, %s plays a whole round", (from, to, expected) => {
    const { go, advance, log, animator } = machine([`${from} ${to} auto 0`]);
    go(from);
    animator.speed = -2;
    advance(0.7, steps);
    expect(log).toEqual(expected);
  });

  it("a circle of links that leave by themselves goes round, and actors take turns", () => {
    const { go, advance, log, scene } = machine(["Punch Walk auto 0", "Walk Punch auto 0"]);
    scene.createActor("b", scene.models.get("a"));
    go("Punch");
    go("Walk", "b");
    advance(2.2, steps);
    expect(log.filter((line) => !/end|^(0|1.5) /.test(line))).toEqual([
      "0.5 Walk",
      "1 b:Punch",
      "2 Walk",
    ]);
  });

  it("root motion covers the ground of every part of a step", () => {
    const { go, advance, animator, scene } = machine(["WalkForward Idle auto 0"], hero, []);
    animator.rootMotion = "move";
    go("WalkForward");
    advance(3, steps);
    expect(scene.actors.get("a").position[2]).toBeCloseTo(0.96, 4);
  });

  it("a `once` clip interrupts a state, and the wait for its end goes on afterwards", () => {
    const { go, advance, log, animator, library, player } = machine(["Walk Run atEnd 0"]);
    go("Walk");
    advance(0.25);
    go("Run");
    animator.play(library.clipNamed("Punch"), "once");
    go("Run");
    expect([player().state, animator.clip.name]).toEqual(["Walk", "Punch"]);
    advance(1.4, steps);
    expect(log).toEqual(["0 Walk", "0.75 end", "1.5 Run"]);
  });
});

describe("asking", () => {
  it("in every frame changes nothing", () => {
    const [once, always] = [machine(ROUTE), machine(ROUTE)];
    for (const { go } of [once, always]) ["Sit", "Run"].forEach((name) => go(name));
    for (let frame = 0; frame < 70; frame++) {
      always.go("Run");
      for (const { advance } of [once, always]) advance(0.03);
      expect(always.height()).toBe(once.height());
    }
    expect(always.log).toEqual(once.log);
  });

  it("for another state on the way sets out from where the actor is", () => {
    const { go, advance, log, player } = machine([...ROUTE, "Stand Sit now 0"]);
    go("Sit");
    go("Run");
    advance(0.25);
    go("Sit");
    expect(player().route).toEqual(["Stand", "Sit"]);
    advance(2);
    expect(log.slice(4)).toEqual(["1 Stand", "1.2 Sit"]);
  });

  it("for the present state gives up the route", () => {
    const { go, advance, log } = machine(["Walk Run atEnd 0"]);
    ["Walk", "Run", "Walk"].forEach((name) => go(name));
    advance(3);
    expect(log).toEqual(["0 Walk"]);
  });

  it("for a state that no links lead to fades straight there in 0.2 seconds", () => {
    const { go, advance, height } = machine(["Stand Sit atEnd 1"]);
    go("Sit");
    go("Stand");
    advance(0.05);
    expect(height()).toBeCloseTo(2.5, 5);
  });

  it("takes a link at the end only when asked, and then at once if the clip is over", () => {
    const { go, advance, player } = machine(["Rise Stand atEnd 0"]);
    go("Rise");
    advance(5);
    expect(player().state).toBe("Rise");
    go("Stand");
    expect(player().state).toBe("Stand");
  });
});

describe("play blocks", () => {
  it.each(["play", "stop"])("%s ends the state and its route", (action) => {
    const { go, advance, log, animator, library, player } = machine(ROUTE);
    go("Sit");
    go("Run");
    if (action === "play") animator.play(library.clipNamed("Walk"), "pingpong");
    else animator.stop(animator.main, false);
    advance(5);
    expect([player().state, player().route, log]).toEqual(["", [], ["0 Sit", "0 Rise"]]);
    go("Punch");
    expect([player().state, player().route]).toEqual(["Punch", []]);
  });

  it("a route starts from the state whose clip they are playing", () => {
    const { go, animator, library, player } = machine(ROUTE);
    animator.play(library.clipNamed("Sit"));
    go("Stand");
    expect([player().previous, player().state, player().route]).toEqual(["Sit", "Rise", ["Stand"]]);
  });

  it("pausing or a speed of 0 holds a route, and the event of a state still comes", () => {
    const { go, advance, log, animator } = machine(ROUTE);
    animator.paused = true;
    go("Rise");
    advance(5, 2);
    Object.assign(animator, { paused: false, speed: 0 });
    advance(5, 2);
    expect(log).toEqual(["0 Rise"]);
    animator.speed = 1;
    advance(2, 40);
    expect(log).toEqual(["0 Rise", "10.5 half", "11 end", "11 Stand"]);
  });
});

describe("a blend", () => {
  function blending(...points: [string, number, number?][]) {
    const made = machine([]);
    for (const [clip, x, y] of points)
      made.library.putInBlend("mix", made.library.clipNamed(clip), x, y);
    made.library.states.setState({ name: "move", blend: "mix", mode: "loop" });
    const place = (x: number, y: number, seconds = 0) =>
      made.player().setPlace(made.state("move"), x, y, seconds);
    return { ...made, place };
  }

  it("in a plane is entered at the place that was set before, and glides from there", () => {
    const { go, place, advance, height } = blending(["Sit", 0, 0], ["Stand", 1, 0], ["Pose", 0, 1]);
    place(0.5, 0.25, 9);
    go("move");
    expect(height()).toBeCloseTo(0.5 * 10 + 0.25 * 80, 4);
    place(0, 0.75, 1);
    advance(0.5);
    expect(height()).toBeCloseTo(0.25 * 10 + 0.5 * 80, 4);
  });

  it("passes on its phase, and its cycle takes the mean of its clips' times", () => {
    const { go, place, link, advance, height } = blending(["Walk", 0], ["Run", 1]);
    link("move Rise inStep 0");
    place(0.5, 0);
    go("move");
    advance(0.75 * 1.4);
    go("Rise");
    expect(height()).toBeCloseTo(4, 4);
  });

  it("shows a clip that it gains while it plays", () => {
    const { go, place, advance, height, library, log } = blending(["Sit", 0], ["Stand", 1]);
    place(2, 0);
    go("move");
    library.putInBlend("mix", library.clipNamed("Pose"), 2);
    advance(0.1);
    expect([height(), log]).toEqual([expect.closeTo((10 + 80) / 2, 4), ["0 move"]]);
  });

  it("does not miss its end when it speeds up", () => {
    const { go, place, link, advance, player } = blending(["Walk", 0], ["Run", 1]);
    link("move Sit auto 0");
    go("move");
    advance(0.8);
    place(1, 0, 0.01);
    advance(0.15);
    expect(player().state).toBe("Sit");
  });
});

describe("lives", () => {
  it("a state that is given another clip fades to it in step, however often it is set", () => {
    const { go, advance, log, library, height, player } = machine([]);
    go("Walk");
    advance(0.25);
    for (let frame = 0; frame < 10; frame++) {
      library.states.setState({ name: "Walk", clip: "Run", mode: "loop" });
      advance(0.01);
    }
    // Half faded: Walk is 0.35 through its cycle, and Run 0.25 + 0.1 / 0.5 through its own.
    expect(height()).toBeCloseTo((23.5 + 44.5) / 2, 4);
    expect([player().state, log]).toEqual(["Walk", ["0 Walk"]]);
  });

  it("a reload keeps the event of a state just entered, and a copy does not repeat it", () => {
    const { go, advance, log, scene } = machine([]);
    go("Sit");
    scene.copyActor(scene.actors.get("a"), "b");
    scene.addModel("a", { ...lift });
    advance(1);
    expect(log).toEqual(["0 Sit"]);
  });

  it("an actor is in no state once a reloaded model has lost it", () => {
    const states = [{ name: "nap", clip: "Sit", mode: "loop" }];
    const stateMachine = { blends: [], states, links: [] };
    const { go, advance, scene, player } = machine([], { ...lift, stateMachine });
    go("nap");
    scene.addModel("a", { ...lift });
    advance(1);
    expect(player().state).toBe("");
  });

  it("a copy and a reloaded model go on along the route, and the green flag ends it all", () => {
    const { go, advance, log, scene, world, height } = machine(ROUTE);
    go("Sit");
    go("Run");
    advance(0.75);
    scene.copyActor(scene.actors.get("a"), "b");
    scene.addModel("a", { ...lift });
    advance(0.95);
    expect(log.filter((line) => line.includes("Run"))).toEqual(["1.6 Run", "1.6 b:Run"]);
    for (const name of ["a", "b"]) expect(height(name)).toBeCloseTo(35.5, 4);
    world.restart();
    const { animator, rig } = scene.actors.get("a").skeleton;
    expect([animator.states, rig.library.states.states.size]).toEqual([null, 0]);
  });

  it("a reloaded model that lacks the goal's clip stops short of it", () => {
    const { go, advance, scene, player } = machine(ROUTE);
    go("Sit");
    go("Run");
    scene.addModel("a", { ...lift, clips: lift.clips.filter(({ name }) => name !== "Run") });
    advance(5);
    expect(player().state).toBe("Stand");
  });

  it("a still pose lasts for its fade, and a circle that takes no time does not hang", () => {
    const { go, advance, log, library, link } = machine(["Pose Sit auto 0"]);
    go("Pose");
    advance(1);
    expect(log).toEqual(["0 Pose", "0.2 Sit"]);
    library.states.setState({ name: "Sit", clip: "Pose", mode: "hold" });
    link("Sit Pose auto 0");
    advance(1e9);
    expect(log.filter((line) => !line.endsWith("end")).length).toBe(1002);
  });
});
