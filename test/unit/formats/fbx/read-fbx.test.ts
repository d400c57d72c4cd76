import { zlibSync } from "fflate";
import { describe, expect, test } from "vitest";
import { inflate } from "../../../../src/formats/fbx/container/inflate.ts";
import { Scene } from "../../../../src/world/scene.ts";
import {
  asciiFbx,
  binaryFbx,
  type CurveData,
  FbxScene,
  KEY,
  list,
  record,
} from "../../../support/fbx-builder.ts";
import { png } from "../../assets/kit.ts";
import { failureOf, read, rounded, warningsOf } from "../reading.ts";
import { boundsOf, posed, triangleCount } from "./posed.ts";
import { richScene } from "./samples.ts";

const open = (scene: FbxScene) => read(binaryFbx(scene.records()));
const placeOf = (model, node: string, clip?: string, time?: number) =>
  rounded(posed(model, clip, time).nodes[node], 3);

describe("the container", () => {
  test("gives one model in every form", async () => {
    const records = richScene().records();
    const model = await read(binaryFbx(records));
    expect(model.nodes.fileNames).toEqual(expect.arrayContaining(["角色:Hips", "Arm", "Body"]));
    expect(triangleCount(model)).toBe(7);
    const text = asciiFbx(records);
    for (const form of [
      binaryFbx(records, 7700, false),
      text,
      `\ufeff${text.replaceAll("\n", " ; a comment }\r\n")}`,
      Buffer.from(`\ufeff${text}`, "utf16le"),
    ]) {
      expect(await read(form)).toEqual(model);
    }
  });

  test.for([
    [6100, /FBX 6\.1, which is too old.*FBX 7/],
    [8000, /FBX 8\.0, which is too new/],
  ])("version %$ is named", async ([version, sentence]) => {
    const records = new FbxScene().records(version);
    for (const form of [binaryFbx(records, version), asciiFbx(records)]) {
      expect((await failureOf(read(form))).sentence).toMatch(sentence);
    }
  });

  test("says when a file is cut short", async () => {
    const records = richScene().records();
    for (const file of [binaryFbx(records), asciiFbx(records)]) {
      for (const share of [0.1, 0.5, 0.95]) {
        const cut = file.slice(0, Math.floor(file.length * share));
        expect((await failureOf(read(cut))).code).toBe("fbx-cut-short");
      }
    }
  });

  test("inflates only to the length that a list declares", () => {
    for (const level of [0, 6] as const) {
      const packed = zlibSync(new Uint8Array(300_000).fill(7), { level });
      expect(inflate(packed, 300_000)?.every((byte) => byte === 7)).toBe(true);
      expect([inflate(packed, 100), inflate(packed, 300_001)]).toEqual([undefined, undefined]);
    }
  });

  test("refuses a cycle of nodes", async () => {
    const scene = new FbxScene();
    const [a, b] = ["A", "B"].map((name) => scene.add("Model", name, "Null"));
    scene.connect(scene.connect(a, b) && b, a);
    expect((await failureOf(open(scene))).code).toBe("node-cycle");
  });
});

describe("transforms", () => {
  const Z_UP = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 };

  test.for([
    [{ UnitScaleFactor: 1 }, [1, 2, 3]],
    [{ UnitScaleFactor: 2.54, ...Z_UP }, [2.54, 7.62, -5.08]],
    [{ UnitScaleFactor: 1, CoordAxisSign: -1 }, [-1, 2, 3]],
  ])("%j becomes metres with Y up", async ([settings, expected]) => {
    const scene = new FbxScene(settings);
    scene.node(
      "Tip",
      { "Lcl Translation": [0, 200, 300] },
      scene.node("Root", { "Lcl Translation": [100, 0, 0] }),
    );
    const model = await open(scene);
    expect(placeOf(model, "Tip")).toEqual(expected);
    expect(model.nodes.names).toEqual(["Root", "Tip"]);
  });

  test("Blender's scale of 100 is undone", async () => {
    const scene = new FbxScene({ UnitScaleFactor: 1 });
    scene.node(
      "Tip",
      { "Lcl Translation": [0, 2, 0] },
      scene.node("Root", { "Lcl Scaling": [100, 100, 100] }),
    );
    const model = await open(scene);
    expect(rounded(model.rest.subarray(8, 11))).toEqual([1, 1, 1]);
    expect(placeOf(model, "Tip")).toEqual([0, 2, 0]);
  });

  test.for([
    [{ "Lcl Rotation": [90, 0, 90] }, [0, 1, 0]],
    [{ "Lcl Rotation": [90, 0, 90], RotationOrder: 5 }, [0, 0, 1]],
    [{ "Lcl Rotation": [0, 0, 90], PreRotation: [90, 0, 0] }, [0, 0, 1]],
    [{ PostRotation: [0, 0, 90] }, [0, -1, 0]],
    [{ PreRotation: [0, 0, 90], RotationActive: 0 }, [1, 0, 0]],
    [
      { "Lcl Rotation": [0, 0, 90], RotationPivot: [2, 0, 0], RotationOffset: [0, 0, 5] },
      [2, -1, 5],
    ],
    [{ "Lcl Scaling": [3, 1, 1], ScalingPivot: [2, 0, 0], ScalingOffset: [0, 5, 0] }, [-1, 5, 0]],
    [{ GeometricTranslation: [9, 9, 9] }, [1, 0, 0]],
  ])("%j moves a child", async ([props, expected]) => {
    const scene = new FbxScene();
    scene.node("Tip", { "Lcl Translation": [1, 0, 0] }, scene.node("Root", props));
    expect(placeOf(await open(scene), "Tip")).toEqual(expected);
  });

  test.for([
    [0, [2, 3, 1], [2, 2, 0]],
    [1, [2, 3, 1], [2, 3, 0]],
    [2, [2, 3, 1], [2, 1, 0]],
    [2, [2, 2, 2], [2, 1, 0]],
  ])("inherit type %i under a scale of %j", async ([InheritType, scale, expected]) => {
    const scene = new FbxScene();
    const step = { "Lcl Translation": [1, 0, 0] };
    const root = scene.node("Root", { "Lcl Scaling": scale });
    scene.node(
      "Tip",
      step,
      scene.node("Arm", { ...step, "Lcl Rotation": [0, 0, 90], InheritType }, root),
    );
    const model = await open(scene);
    expect(placeOf(model, "Tip")).toEqual(expected);
    expect(model.nodes.count).toBe(InheritType !== 1 && scale[1] === 3 ? 4 : 3);
  });
});

describe("takes", () => {
  const rise = { times: [1, 2], values: [0, 8] };

  test.for<[string, CurveData, number, number]>([
    ["linear", rise, 0.25, 2],
    ["constant", { ...rise, flags: KEY.constant }, 0.99, 0],
    ["flat tangents", { ...rise, flags: KEY.user }, 0.25, 1.25],
    [
      "slopes between equal keys",
      { ...rise, values: [0, 0], flags: KEY.user, slopes: [8, -8] },
      0.5,
      2,
    ],
    ["weights", { ...rise, flags: KEY.user, weights: [0.75, 0.25] }, 0.6875, 4],
    ["a held end", rise, 1.5, 8],
    ["a mirrored end", { ...rise, after: "M" }, 1.25, 6],
    ["an end that adds up", { ...rise, after: "A" }, 1.25, 10],
  ])("follow %s, from 0", async ([, curve, time, height]) => {
    const scene = new FbxScene();
    scene.animate(
      scene.take("Rise", 1, 3)[0],
      scene.node("Box", { "Lcl Translation": [7, 0, 0] }),
      "Lcl Translation",
      { Y: curve },
    );
    scene.take("Take 001", 0, 1);
    const model = await open(scene);
    expect(model.clips).toMatchObject([{ name: "Rise", start: 0, end: 2 }]);
    expect(placeOf(model, "Box", "Rise", time)).toEqual([7, expect.closeTo(height, 1), 0]);
  });

  test("turn all the way between two keys, and add their layers", async () => {
    const scene = new FbxScene();
    const root = scene.node("Root");
    scene.node("Tip", { "Lcl Translation": [1, 0, 0] }, root);
    const [base, extra] = scene.take("Spin", 0, 1, { Weight: 50 });
    scene.animate(base, root, "Lcl Rotation", { Z: { times: [0, 1], values: [0, 360] } });
    scene.animate(extra, root, "Lcl Rotation", { Z: { times: [0], values: [90] } });
    expect(placeOf(await open(scene), "Tip", "Spin", 0.25)).toEqual([-0.707, 0.707, 0]);
  });

  test("move a skin, whose loose points follow the mesh", async () => {
    const scene = new FbxScene();
    const bone = scene.node("Bone", { "Lcl Translation": [0, 1, 0] });
    const body = scene.node("Body", { "Lcl Translation": [0, 0, 3], GeometricScaling: [2, 2, 2] });
    scene.skin(scene.triangle(body), [bone, [1, 2], [0.5, 1], [0, 1, 0]]);
    scene.animate(scene.take("Rise", 1, 2)[0], bone, "Lcl Translation", { Y: rise });
    const model = await open(scene);
    expect(posed(model, "Rise", 1).vertices.Body).toEqual([
      [0, 0, 3],
      [2, 7, 0],
      [0, 9, 0],
    ]);
    expect(model.warnings).toEqual([]);
  });

  test("pass through a blend shape's in-betweens", async () => {
    const scene = new FbxScene();
    const mesh = scene.triangle(scene.node("Face"));
    const channel = scene.blendChannel(
      mesh,
      "shapes.smile",
      25,
      [2, [0, 0, 4], 50],
      [2, [0, 2, 0], 100],
    );
    scene.animate(scene.take("Smile", 0, 1)[0], channel, "DeformPercent", {
      DeformPercent: { times: [0, 1], values: [0, 100] },
    });
    const model = await open(scene);
    expect(model.morphs.map(({ name }) => name)).toEqual(["at50", "smile"]);
    expect(rounded(boundsOf(posed(model).vertices.Face))).toEqual([0, 0, 0, 1, 1, 2]);
    expect(rounded(posed(model, "Smile", 0.75).vertices.Face[2])).toEqual([0, 2, 2]);
  });

  test("show and hide a node with its children, and leave out keys that change nothing", async () => {
    const scene = new FbxScene();
    const [layer] = scene.take("Blink", 1, 3);
    const key = (node: bigint, values: number[]) =>
      scene.animate(layer, node, "Visibility", {
        Visibility: { times: [1, 2], values, flags: KEY.constant },
      });
    const [hand, body] = [scene.node("Hand", { Visibility: 0 }), scene.node("Body")];
    scene.triangle(scene.node("Sword", {}, hand));
    scene.triangle(body);
    key(hand, [0, 1]);
    key(body, [1, 1]);
    const model = await open(scene);
    expect(model.clips[0].propertyChannels).toHaveLength(1);
    const world = new Scene();
    world.addModel("a", model);
    const actor = world.actors.get("a");
    actor.skeleton.animator.play(model.clips[0], "hold", 0);
    const shownAfter = (seconds: number) => (world.advance(seconds), [...actor.shownMeshes]);
    expect([0.9, 0.2].map(shownAfter)).toEqual([
      [1, 0],
      [1, 1],
    ]);
  });

  test("without a mesh keep their bind pose", async () => {
    const scene = new FbxScene({ UnitScaleFactor: 1 });
    const matrix = list("Matrix", "d", [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 200, 0, 1]);
    scene.add(
      "Pose",
      "",
      "BindPose",
      {},
      record("PoseNode", [], record("Node", [scene.node("Hips")]), matrix),
    );
    expect(rounded((await open(scene)).skins[0].inverseBinds.subarray(12))).toEqual([0, -2, 0, 1]);
  });
});

describe("materials", () => {
  const MIXAMO = {
    DiffuseColor: [0.4, 0.4, 0.4],
    DiffuseFactor: 0.8,
    TransparencyFactor: 1,
    TransparentColor: [0, 0, 0],
    ReflectionFactor: 0.5,
    Shininess: 2,
  };

  async function materialOf(props, maps: Record<string, string> = {}, creator?: string) {
    const scene = new FbxScene({}, creator);
    const node = scene.node("Body");
    scene.triangle(node);
    const material = scene.material(node, "Skin", props);
    for (const [property, path] of Object.entries(maps))
      scene.texture(material, property, path, png);
    const model = await open(scene);
    return { ...model.materials[0], model };
  }

  test("like Mixamo's are bright, solid and not metal", async () => {
    const material = await materialOf(MIXAMO, {
      DiffuseColor: "/tmp/a.fbm/body.png",
      NormalMap: "n.png",
    });
    expect(material).toMatchObject({
      baseColor: [1, 1, 1, 1],
      metallic: 0,
      alphaMode: "OPAQUE",
      normalTexture: { colorSpace: "linear" },
    });
    expect(material.roughness).toBeGreaterThan(0.8);
    expect(material.model.images[material.baseColorTexture.image].name).toBe("body.png");
    expect([...material.model.meshes[0].primitives[0].uvs[0]]).toEqual([0, 1, 1, 1, 0, 0]);
  });

  test.for([
    [{ TransparencyFactor: 0.75, TransparentColor: [1, 1, 1] }, 0.25, "BLEND"],
    [{ TransparencyFactor: 1, TransparentColor: [1, 1, 1], Opacity: 0.5 }, 0.5, "BLEND"],
    [{ Opacity: 0 }, 1, "OPAQUE"],
  ])("with %j have their opacity", async ([props, opacity, alphaMode]) => {
    const material = await materialOf({ DiffuseColor: [1, 0, 0], DiffuseFactor: 0.5, ...props });
    expect(material).toMatchObject({ baseColor: [0.5, 0, 0, opacity], alphaMode });
  });

  test("from Blender keep their metal and roughness", async () => {
    const material = await materialOf(
      { ReflectionFactor: 1, ShininessExponent: 25 },
      {},
      "Blender (stable FBX IO)",
    );
    expect(material).toMatchObject({ metallic: 1, roughness: 0.5 });
  });

  test("say when an opacity map is of no use", async () => {
    const { model } = await materialOf({}, { TransparentColor: "holes.png" });
    expect(warningsOf(model)).toEqual({ "opacity-map-ignored": ["Skin"] });
  });
});
