// RIG3D_FUZZ_CASES sets how many damaged projects get a model, and RIG3D_FUZZ_FROM the first.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { assetMessages } from "../../../src/assets/problems.ts";
import { fileOf } from "../../../src/assets/store/store.ts";
import { cliMessages } from "../../../src/cli/problems.ts";
import { parseProjectJson } from "../../../src/cli/project/json-text.ts";
import { openProject } from "../../../src/cli/project/open-project.ts";
import { starterProject } from "../../../src/cli/project/starter.ts";
import { storeIn, withModel, withStore } from "../../../src/cli/project/store-model.ts";
import { Failure } from "../../../src/core/problem.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import { Random } from "../formats/mutations.ts";
import { PLAIN_PROJECT, projectText, puppet } from "./fixtures.ts";

const CASES = Number(process.env.RIG3D_FUZZ_CASES ?? 2000);
const FIRST = Number(process.env.RIG3D_FUZZ_FROM ?? 0);

const MODEL = fileOf("a.glb", strToU8("model"));
const stored = [
  MODEL,
  fileOf("a.glb.patch.json", strToU8("{}")),
  fileOf("b.glb", strToU8("other")),
];
const TEXTS = [
  PLAIN_PROJECT,
  projectText(starterProject(await readModel({ bytes: puppet() }), stored, "data:,")),
];
const VALUES = [
  null,
  true,
  0,
  -1,
  2,
  1e300,
  "",
  "rig3d",
  "rig3d_draw",
  [],
  {},
  [null],
  [[]],
  { toString: 0 },
];
const KEYS = [
  "__proto__",
  "rig3d",
  "blocks",
  "targets",
  "rig3d-load-0",
  "extensions",
  "extensionURLs",
  "0",
];
const TOKENS = [
  ...'"\\{}[],: \n',
  "NaN",
  "-Infinity",
  "\ufeff",
  "\u2028",
  '"blocks":{},',
  '"extensionStorage":null,',
  '"\\u0074argets":[],',
];

function withValueChanged(text: string, random: Random): string {
  const root = JSON.parse(text);
  let holder = root;
  let key = random.pick(Object.keys(root));
  while (holder[key] instanceof Object && random.below(5) > 0) {
    holder = holder[key];
    key = random.pick([...Object.keys(holder), ...Object.keys(holder), random.pick(KEYS)]);
    if (!Object.hasOwn(holder, key)) break;
  }
  Object.defineProperty(holder, key, {
    value: random.pick([...VALUES, undefined]),
    enumerable: true,
  });
  return JSON.stringify(root, null, random.pick([0, 0, "\t"]));
}

function damagedProject(random: Random): Uint8Array {
  let text = random.pick(TEXTS);
  const way = random.below(3);
  for (let count = 1 + random.below(3); way === 0 && count > 0; count--)
    text = withValueChanged(text, random);
  if (way === 1) {
    const at = random.below(text.length);
    text = text.slice(0, at) + random.pick(TOKENS) + text.slice(at + random.below(3));
  }
  const zip = zipSync(
    { "a.svg": strToU8("<svg/>"), "project.json": strToU8(text) },
    { level: 0, mtime: new Date(2000, 0, 1) },
  );
  if (way < 2) return zip;
  for (let count = 1 + random.below(4); count > 0; count--) {
    const at = random.pick([
      random.below(90),
      zip.length - 1 - random.below(135),
      random.below(zip.length),
    ]);
    zip[at] = random.pick([0, 1, 8, 255, random.below(256)]);
  }
  return random.below(10) === 0 ? zip.subarray(0, random.below(zip.length)) : zip;
}

/** A project as JSON.parse sees it, without what `add` may change. */
function restOf(text: string, known: string) {
  const [json, earlier] = [text, known].map(parseProjectJson);
  const { extensions, extensionURLs, extensionStorage, targets, ...rest } = json;
  return {
    rest,
    extensions: (extensions ?? []).filter((id) => id !== "rig3d"),
    others: [extensionURLs, extensionStorage].map((each) => ({ ...each, rig3d: 0 })),
    targets: targets.map((target, at) => ({
      ...target,
      blocks: Object.keys(earlier.targets[at].blocks ?? {}).map((id) => target.blocks[id]),
    })),
  };
}

test(
  "a damaged project gets the model and loses nothing, or is refused with a sentence",
  { timeout: 60_000 + CASES * 50 },
  async () => {
    let accepted = 0;
    for (let seed = FIRST; seed < FIRST + CASES; seed++) {
      const sb3 = damagedProject(new Random(seed));
      let project, bytes;
      try {
        project = openProject(sb3, "game.sb3");
        const store = await withModel(storeIn(project), [MODEL], false);
        ({ bytes } = withStore(project, store, MODEL.name, "data:,"));
      } catch (error) {
        const isWorded =
          error instanceof Failure && (error.code in cliMessages || error.code in assetMessages);
        if (!isWorded) throw new Error(`Case ${seed}`, { cause: error });
        continue;
      }
      accepted++;
      const { text, json } = openProject(bytes, `case ${seed}`);
      const unzipped = unzipSync(bytes, { filter: ({ name }) => name === "project.json" });
      expect(strFromU8(unzipped["project.json"]), `case ${seed}`).toBe(text.replace(/^\ufeff/, ""));
      expect(json.extensionStorage.rig3d.files, `case ${seed}`).toContainEqual(MODEL);
      expect(text, `case ${seed}`).toMatch(/"opcode":\s*"rig3d_/);
      expect(JSON.stringify(restOf(text, project.text)), `case ${seed}`).toBe(
        JSON.stringify(restOf(project.text, project.text)),
      );
    }
    console.log(`${accepted} of ${CASES} damaged projects were accepted.`);
    expect(accepted).toBeGreaterThan(CASES / 5);
    expect(accepted).toBeLessThan(CASES);
  },
);
