import type { Actor } from "../../src/world/actor/actor.ts";
import { crowdOf } from "./rig3d.ts";
import { chooseClip, type Setup, STEP } from "./setup.ts";
import { medianTimesInTurn } from "./timing.ts";
import type { TurboWarp } from "./turbowarp.ts";

/** Moves one actor by its block, and reads where it is in the world. */
function mover(host: TurboWarp): () => void {
  const move = host.block("setPosition");
  const args = { NAME: "50", X: 0, Y: 0, Z: 0 };
  const actor = host.engine.scene.actors.get(args.NAME)!;
  return () => {
    args.X = 1 - args.X;
    move(args);
    if (actor.world[12] !== args.X) throw new Error("The actor did not move.");
  };
}

/** Milliseconds to move one actor among 100 and among 10,000, each in a VM of its own. */
export async function movingOne(setup: Setup): Promise<{ few: number; many: number }> {
  const hosts: TurboWarp[] = [];
  for (const actors of [100, 10_000]) hosts.push(await crowdOf({ ...setup, actors }));
  const [few, many] = medianTimesInTurn(2000, hosts.map(mover));
  for (const host of hosts) host.requireNoError();
  return { few, many };
}

function poser(actors: readonly Actor[]): () => void {
  const tick = { seconds: STEP };
  return () => {
    for (let index = 0; index < actors.length; index++)
      actors[index].skeleton!.animator.advance(tick);
    for (let index = 0; index < actors.length; index++) void actors[index].skeleton!.palette;
  };
}

/** Milliseconds to pose a crowd in each state. */
export async function playbackCosts(
  setup: Setup,
): Promise<{ oneClip: number; fading: number; still: number; posedWhileStill: number }> {
  const count = setup.actors;
  const host = await crowdOf({ ...setup, actors: 3 * count });
  const crowds = [0, 1, 2].map((at) =>
    host.engine.scene.actorList.slice(at * count, (at + 1) * count),
  );
  const [, changing, paused] = crowds;
  const clips = host.clipNames();
  const CLIP = clips[(chooseClip(clips) + 1) % clips.length];
  // Long enough to outlast the measuring.
  const fade = { CLIP, MODE: "loop", SECONDS: 60 };
  for (const { name } of changing) host.run("fadeToAnimation", { ...fade, NAME: name });
  for (const { name } of paused) host.run("controlAnimation", { ACTION: "pause", NAME: name });
  poser(paused)();

  const timesPosed = (): number =>
    paused.reduce((sum, actor) => sum + actor.skeleton!.timesPosed, 0);
  const before = timesPosed();
  const [oneClip, fading, still] = medianTimesInTurn(5, crowds.map(poser));
  host.requireNoError();
  return { oneClip, fading, still, posedWhileStill: timesPosed() - before };
}
