import { KIT, PIECES } from "../trials/kit-level.ts";
import type { LevelSetup } from "../trials/level-sides.ts";
import type { Plan } from "./plan.ts";
import { drawInTurns, runTrial } from "./run-trial.ts";
import { formatNumber, markdownTable } from "./table.ts";

const WAYS: Record<string, Partial<LevelSetup> & Pick<LevelSetup, "side">> = {
  "three.js, a mesh for each piece": { side: "three" },
  "three.js, an InstancedMesh for each kind": { side: "three", instancedWidth: Infinity },
  "three.js, one for each kind in each room": { side: "three", instancedWidth: 20 },
  "Rig3D, default quality": { side: "rig3d" },
  "The same, once frames come late": { side: "rig3d", isLate: true },
  "Rig3D, full quality": { side: "rig3d", quality: "full" },
  "Rig3D, under a moving sun": { side: "rig3d", sunMoves: true },
  "Rig3D, the character alone": { side: "rig3d", actors: 0 },
};

/** The samples' props stand in where the kit is missing. */
const STAND_INS = ["island", "crate", "flag", "tree", "rock", "gem", "heart"];

/** This suite draws for real, and then times the main thread alone, whatever the plan says. */
export async function level({ characters, kitUrl }: Plan): Promise<string> {
  const kitUrls = KIT.map((name, kind) =>
    kitUrl
      ? `${kitUrl}${name}.glb`
      : new URL(`../models/${STAND_INS[kind]}.glb`, location.href).href,
  );
  const { url: modelUrl } = characters.find(({ name }) => name === "Knight") ?? characters[0];
  const setups = Object.values(WAYS).map((way) => ({
    modelUrl,
    kitUrls,
    actors: PIECES,
    stubDraws: true,
    ...way,
  }));
  const drawn = await drawInTurns(setups.map((setup) => (trials) => trials.levelDrawn(setup)));
  const listed = [];
  for (const setup of setups) listed.push(await runTrial("levelFrame", setup));
  const times = [drawn, listed].map((costs) =>
    costs.map(
      ({ milliseconds }) =>
        `${formatNumber(milliseconds)} (${formatNumber(costs[0].milliseconds / milliseconds)}×)`,
    ),
  );
  return markdownTable(`A level of ${PIECES} pieces, with shadows`, [
    ["ms", "Drawn for real", "Main thread alone", "Draw calls / vertices"],
    ...Object.keys(WAYS).map((label, at) => [
      label,
      times[0][at],
      times[1][at],
      `${drawn[at].drawCalls} / ${drawn[at].vertices}`,
    ]),
  ]);
}
