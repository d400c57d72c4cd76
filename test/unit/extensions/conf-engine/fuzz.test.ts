import { expect, it } from "vitest";
import { palette as flexPalette } from "../../../../extensions/flexgltf/palette.ts";
import { palette as matrixPalette } from "../../../../extensions/matrix/palette.ts";
import { palette as omniPalette } from "../../../../extensions/omniglb/palette.ts";
import { fuzzBlocks, type FuzzReport } from "../../../support/block-fuzzer.ts";
import { flatArm } from "../../../support/flat-builder.ts";
import { dataUrl, glbToGltf } from "../../../support/gltf-builder.ts";
import { openInNode, type ProjectBlock } from "../../../support/node-extension.ts";
import { traitModel } from "../../../support/trait-models.ts";
import { armBuilder, moved } from "./fixtures.ts";

const LONG = 3_600_000;
const MATRICES = [
  moved(1, 2, 3),
  "[0,2,0,0,-2,0,0,0,0,0,-1,0,4,5,6,1]",
  "[1,2,3,4,0,0,0,0,9,1,2,3,4,5,6,7]",
];
const TRANSFORMS = ["[1,2,3,0.5,0.5,0.5,0.5,1,-2,0]", "[0,0,0,1,0,0,1,3,3,3]"];

const valid = {
  ...Object.fromEntries(["A", "B", "M", "MAT"].map((id) => [id, MATRICES])),
  ...Object.fromEntries(["TRS", "TRSA", "TRSB"].map((id) => [id, TRANSFORMS])),
  MI: [0],
  MSI: [0, 0, 1],
  BI: [0, 1, 1, 2],
  MID: ["arm", "other"],
  MN: ["Flag", "Sword_Blade"],
  BN: ["Tip"],
  NAME: ["Lift", "Swing", "Grow"],
  LIST: ["out"],
};

function expectSound({ cases, calls, faults, constant }: FuzzReport, alwaysTheSame: string[]) {
  if (process.env.RIG3D_FUZZ_CASES) console.log(`${cases} cases, ${calls} calls`);
  expect(faults).toEqual([]);
  expect(constant).toEqual(alwaysTheSame);
}

it("Matrix survives any blocks", { timeout: LONG }, async () => {
  const { run } = await openInNode("matrix");
  expectSound(await fuzzBlocks(matrixPalette, { run, valid }), ["identity"]);
});

it("FlexGLTF survives any blocks", { timeout: LONG }, async () => {
  const { run, list, openProject } = await openInNode("flexgltf");
  const out = list("out");
  const STR = JSON.stringify(flatArm());
  const setUp = () => {
    openProject();
    out.value = [];
    run("parseScene", { STR });
    run("activateAnimation", { NAME: "Swing" });
    run("setAnimationTime", { TIME: 0.4 });
  };
  const options = { run, setUp, lists: () => out.value, valid: { ...valid, STR: [STR] } };
  expectSound(await fuzzBlocks(flexPalette, options), []);
});

it("OmniGLB survives any blocks, in every version", { timeout: LONG }, async () => {
  const { run, list, openProject } = await openInNode("omniglb");
  const out = list("out");
  const [arm, morphs, png] = [
    armBuilder().glb(),
    await traitModel("morphs"),
    await traitModel("png"),
  ];
  const files = [
    dataUrl(arm),
    glbToGltf(arm),
    glbToGltf(morphs),
    glbToGltf(png),
    JSON.stringify(flatArm()),
  ];
  const projects: ProjectBlock[][] = [
    [],
    ["setBonePose"],
    ["getDebugData"],
    ["getDebugData", "decompose"],
    [["getNodeTransform", { TYPE: "位置" }]],
  ];
  const report = await fuzzBlocks(omniPalette, {
    run,
    async setUp(pick) {
      openProject(...pick(projects));
      out.value = [];
      await run("parseScene", { STR: pick(files), MID: "arm" });
      for (const NAME of valid.NAME) run("activateAnimation", { NAME });
      run("setAnimationTime", { TIME: pick([0.4, 1.4]) });
    },
    lists: () => out.value,
    valid: { ...valid, STR: files },
  });
  expectSound(report, ["identity"]);
});

it.each([
  ["throws", () => JSON.parse("")],
  ["logs an unexpected error", () => console.error("internal") ?? ""],
  ["reports NaN", () => NaN],
  ["reports an array", () => []],
  ["reports null in a stream", () => "[7,null]"],
])("the fuzzer notices a block that %s", async (_, run) => {
  expect((await fuzzBlocks(matrixPalette, { run })).faults).not.toEqual([]);
});
