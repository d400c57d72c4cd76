// Saved projects in the real VM. `opcode ID: [input] ID: [field v]` saves exactly those arguments.
import { strFromU8, unzipSync } from "fflate";
import { beforeAll, describe, expect, it } from "vitest";
import { openStage, type Stage } from "../../../../tools/harness/stage.ts";
import { compileScripts } from "../../../../tools/sb3/compile.ts";
import type { ProjectSource } from "../../../../tools/sb3/source.ts";
import { flatArm } from "../../../support/flat-builder.ts";
import { dataUrl } from "../../../support/gltf-builder.ts";
import { armBuilder, I, moved } from "../../../unit/extensions/conf-engine/fixtures.ts";

const extensions = ["omniglb", "flexgltf", "matrix"];
const variables = {
  glb: dataUrl(armBuilder().glb()),
  flat: JSON.stringify(flatArm()),
  up: moved(0, 2),
};

describe.each([
  ["compiled", true],
  ["interpreted", false],
])("%s", (_, compiled) => {
  let host: Stage;
  beforeAll(async () => {
    host = await openStage({
      width: 16,
      height: 16,
      extensions,
      compiled,
      locale: compiled ? "en" : "zh-cn",
    });
  });

  async function open(scripts: string, more: Partial<ProjectSource> = {}) {
    const lists = { out: [], ...more.lists };
    const all = { ...more, extensions, lists, variables: { ...variables, ...more.variables } };
    await host.loadProject(await compileScripts(scripts, all));
  }

  /** Runs lines after a load. A line in round or angle brackets adds its value to the result. */
  async function outputOf(lines: string, more?: Partial<ProjectSource>) {
    const resource = lines.replace(/^\s*([(<].*)$/gm, "add $1 to [out v]").trim();
    await open(
      `when green flag clicked\nomniGLB_parseScene STR: (glb) MID: [a]\n${resource}`,
      more,
    );
    await host.greenFlag();
    await host.step(4);
    expect(host.errors).toEqual([]);
    return ((await host.variable("out")) as unknown[]).map(String);
  }

  /** A URL that answers only when it is told to. */
  function heldFile(bytes: Uint8Array) {
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    const url = host.serve((_, response) => void released.then(() => response.end(bytes)));
    return { url, release };
  }

  it("runs OmniGLB 1.0.0's blocks", async () => {
    const output = await outputOf(`
      (omniGLB_getBoneInfo MI: (0) BI: (2) INFO: [bone_id v])
      (omniGLB_getMeshInfo MI: (0) MSI: (1) INFO: [bone_indices v])
      omniGLB_activateAnimation MI: (0) NAME: [Lift]
      <omniGLB_hasAnimationTrack MI: (0) BI: (1)>
      omniGLB_setBonePose MI: (0) BI: (1) MAT: (omniGLB_getActiveAnimMatrix MI: (0) BI: (1))
      omniGLB_updateHierarchy MI: (0)
      (omniGLB_getSkinningMatrices MI: (0) MSI: (0) TYPE: [当前 v])
      (omniGLB_getSkinningMatrices MI: (0) MSI: (0) TYPE: [初始 v])
      (omniGLB_getDebugData MI: (0) BI: (1) DINFO: [增量矩阵 v])`);
    expect(output).toEqual(["bone_2", "[0,0,0,0,1,0,0,0,0,1,0,0]", "true", moved(5, 2), I, I]);
  });

  it("runs OmniGLB 1.2's blocks", async () => {
    const output = await outputOf(
      `omniGLB_setNodePose MI: (0) BI: (0) MAT: (omniGLB_combineListToMatrixString LIST: [cells])
      (omniGLB_getNodeInfo MI: (0) BI: (0) INFO: [pose_matrix v])
      omniGLB_updateHierarchy MI: (0)
      (omniGLB_getNodeInfo MI: (0) BI: (0) INFO: [current_matrix v])
      omniGLB_updateHierarchy MI: (0)
      (omniGLB_getNodeInfo MI: (0) BI: (0) INFO: [current_matrix v])
      (omniGLB_getMeshInfo MI: (0) MSI: (0) INFO: [name v])`,
      { lists: { cells: JSON.parse(variables.up) } },
    );
    expect(output).toEqual([variables.up, moved(2, 3), moved(2, 1), "Blade"]);
  });

  it("runs OmniGLB 1.3.2's blocks, and saves them again as they were", async () => {
    const expected = ["[4,5,6]", "[0,1,0]", moved(2, 2), "Sword_Blade"];
    const output = await outputOf(`
      omniGLB_setNodeTransform MI: (0) BI: (0) TYPE: [位置 v] X: (4) Y: ((2) + (3)) Z: (6)
      (omniGLB_getNodeTransform MI: (0) BI: (0) TYPE: [位置 v])
      (omniGLB_getActiveAnimInfo MI: (0) BI: (0) TYPE: [位置 v])
      omniGLB_setNodePose BI: (0) MAT: (up)
      omniGLB_updateHierarchy MI: (0)
      omniGLB_updateHierarchy MI: (0)
      (omniGLB_getNodeInfo MI: (0) BI: (0) INFO: [current_matrix v])
      (omniGLB_getMeshInfo MI: (0) MSI: (1) INFO: [name v])`);
    expect(output).toEqual(expected);
    await host.setVariable("out", []);
    await host.loadProject(await host.saveProject());
    await host.greenFlag();
    await host.step(4);
    expect(await host.variable("out")).toEqual(expected);
  });

  it("runs OmniGLB 1.5.0's, FlexGLTF's and Matrix's blocks", async () => {
    const output = await outputOf(`
      omniGLB_setNodeTransform MI: (0) BI: (0) TRS: (omniGLB_createTRS PX: (7) PY: (0) PZ: (0) RX: (0) RY: (0) RZ: (0) SX: (1) SY: (1) SZ: (1))
      (omniGLB_decomposeTRS TRS: (omniGLB_getNodeTransform MI: (0) BI: (0)) TYPE: (T v) AXIS: (X v))
      flexGLTF_parseScene STR: (flat)
      flexGLTF_activateAnimation MI: (0) NAME: [Swing]
      <flexGLTF_hasAnimationTrack MI: (0) BI: (join [] (1))>
      flexGLTF_setBonePose MI: (0) BI: (1) MAT: (matrix_translate X: (2) Y: [none] Z: (0))
      flexGLTF_updateHierarchy MI: (0)
      (flexGLTF_getSkinningMatrices MI: (0) MSI: (0) TYPE: [当前 v])
      (matrix_rotate AXIS: (join [] [X]) ANGLE: (180))`);
    expect(output).toEqual(["7", "true", variables.up, "[1,0,0,0,0,-1,0,0,0,0,-1,0,0,0,0,1]"]);
  });

  it("fills the running clone's list, not another sprite's of the same name", async () => {
    const scripts = `when I receive [go v]
      create clone of (myself v)

      when I start as a clone
      omniGLB_getMeshInfoToList MI: (0) MSI: (1) INFO: [name v] LIST: (own v)
      add (item (1) of [own v]) to [out v]`;
    const sprites = [
      { name: "Other", lists: { own: ["other"] } },
      { name: "Cloned", lists: { own: ["parent"] }, scripts },
    ];
    expect(await outputOf("broadcast [go v]", { sprites })).toEqual(["Sword_Blade"]);
    expect([await host.variable("own", "Other"), await host.variable("own", "Cloned")]).toEqual([
      ["other"],
      ["parent"],
    ]);
  });

  it("makes other scripts wait for a load, in order, and not afterwards", async () => {
    const slow = heldFile(armBuilder().glb());
    const other = armBuilder();
    other.node();
    const scripts = [
      "omniGLB_parseScene STR: (slow) MID: [a]",
      "add (omniGLB_getNodeCount MI: (0)) to [out v]",
      "omniGLB_parseScene STR: (other) MID: [a]",
      "add (omniGLB_getNodeCount MI: (0)) to [out v]",
      "omniGLB_parseScene STR: [broken] MID: [b]",
      "add (omniGLB_getModelCount) to [out v]",
      "omniGLB_clearAll",
      "add (omniGLB_getModelCount) to [out v]",
    ];
    const text = scripts.map((script) => `when green flag clicked\n${script}`).join("\n\n");
    await open(text, { variables: { slow: slow.url, other: dataUrl(other.glb()) } });
    await host.greenFlag();
    await host.step(5, { settle: false });
    expect(await host.variable("out")).toEqual([]);
    slow.release();
    await host.step(3);
    expect(await host.variable("out")).toEqual([5, 6, 1, 0]);
    expect(await host.page.evaluate("typeof stage.run('omniGLB_getModelCount')")).toBe("number");
    expect(host.errors).toEqual([]);
  });

  it("gives each clone that waits its own arguments", async () => {
    const slow = heldFile(armBuilder().glb());
    const scripts = `when green flag clicked
      omniGLB_parseScene STR: (slow) MID: [a]

      when green flag clicked
      create clone of (myself v)
      set x to (2)
      create clone of (myself v)

      when I start as a clone
      add (omniGLB_getNodeID MI: (0) BI: (x position)) to [out v]`;
    await open(scripts, { variables: { slow: slow.url } });
    await host.greenFlag();
    await host.step(3, { settle: false });
    slow.release();
    await host.step(3);
    expect(await host.variable("out")).toEqual(["Tip", "Sword"]);
  });

  it("forgets a load, and what waits for it, when another project opens", async () => {
    const slow = heldFile(armBuilder().glb());
    await host.run("flexGLTF_parseScene", { STR: variables.flat });
    const begun = host.page.evaluate(
      ([first, second]) =>
        Promise.all(
          [first, second].map((STR) => stage.run("omniGLB_parseScene", { STR, MID: "old" })),
        ),
      [slow.url, variables.glb],
    );
    expect(await outputOf("(omniGLB_getModelCount)\n(flexGLTF_getModelCount)")).toEqual(["1", "0"]);
    slow.release();
    await begun;
    expect(
      await host.runAll([["omniGLB_getModelIndex", { MID: "old" }], ["omniGLB_lastError"]]),
    ).toEqual([-1, ""]);
  });

  it("takes the place of the extension that a project names, also when it is saved", async () => {
    const urlIn = (sb3: Uint8Array) =>
      JSON.parse(strFromU8(unzipSync(sb3)["project.json"])).extensionURLs.omniGLB;
    const project = await compileScripts("omniGLB_clearAll", { extensions });
    await host.loadProject(project);
    const ours = host.url("dist/omniglb.js");
    expect(urlIn(project)).not.toBe(ours);
    expect(urlIn(await host.saveProject())).toBe(ours);
  });

  it("keeps its models when it is loaded a second time", async () => {
    await outputOf("flexGLTF_parseScene STR: (flat)");
    for (const name of extensions) await host.loadExtension(`${host.url(`dist/${name}.js`)}?again`);
    expect(
      await host.runAll([["omniGLB_getModelID"], ["flexGLTF_getModelID"], ["matrix_identity"]]),
    ).toEqual(["a", "arm", I]);
    expect(host.errors).toEqual([]);
  });

  it("speaks the user's language", async () => {
    await host.run("omniGLB_getMeshCount", { MI: 9 });
    expect(await host.run("omniGLB_lastError")).toMatch(
      compiled ? /^There is no model number 9/ : /^没有 9 号模型/,
    );
    const label = await host.page.evaluate(
      "vm.runtime.getBlocksJSON().find((json) => json?.type === 'flexGLTF_clearAll').message0",
    );
    expect(label).toBe(compiled ? "unload all models" : "卸载所有模型");
  });
});
