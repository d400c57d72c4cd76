import { expect, test } from "vitest";
import type { Model } from "../../../src/model/model.ts";
import { editGlb, unpackGlb } from "../../support/gltf-builder.ts";
import { nodeNameOf, vrm0, vrm1, vrma } from "../../support/vrm-builder.ts";
import { checkAvatar } from "../formats/vrm/invariants.ts";
import { expectSameDescription, openInBoth } from "../formats/vrm/three-vrm-comparison.ts";
import { validatorErrors } from "./comparing.ts";
import { patchOf, Workspace } from "./workspace.ts";

/** With materials by name, as those that nothing draws are dropped. */
const avatarOf = ({ avatar, materials }: Model) =>
  JSON.parse(JSON.stringify(avatar), (key, value) =>
    key === "material" ? materials[value].name : value,
  );

test.for([
  ["a.vrm", vrm0()],
  ["b.vrm", vrm1("expression")],
  ["c.vrma", vrma()],
] as const)(
  "%s keeps its whole avatar through pack, unpack and pack again",
  async ([name, glb]) => {
    const space = new Workspace({ [name]: glb });
    for (const [command, from, to] of [
      ["pack", name, "packed.glb"],
      ["unpack", "packed.glb", "parts"],
      ["pack", "parts", "again.glb"],
    ])
      expect((await space.succeeds(command, `@${from}`, "-o", `@${to}`)).err).not.toMatch(
        /Warning/,
      );
    const original = avatarOf(await space.model(name));
    for (const output of ["packed.glb", "again.glb"]) {
      expect(avatarOf(await space.model(output))).toEqual(original);
      expect(unpackGlb(space.read(output)).json.extensionsUsed).toEqual(
        expect.arrayContaining(unpackGlb(glb).json.extensionsUsed),
      );
    }
    expect(await validatorErrors(space.read("again.glb"))).toEqual([]);
  },
);

test.for([vrm0, vrm1])(
  "three-vrm reads the same from a patched and packed VRM %#",
  async (make) => {
    const space = new Workspace({
      "a.vrm": make(),
      "a.vrm.patch.json": patchOf(
        { op: "remove", node: "Spare" },
        { op: "remove", node: "Badge" },
        { op: "rename", material: "Skin", to: "皮肤" },
      ),
    });
    await space.succeeds("pack", "@a.vrm", "-o", "@b.glb");
    const both = await openInBoth(space.read("b.glb"));
    const { expressions } = avatarOf(both.model);
    expect([expressions[0].colors, expressions[8].textures[0].material]).toEqual([[], "皮肤"]);
    expect(both.model.warnings).toEqual([]);
    checkAvatar(both.model);
    expectSameDescription(both);
  },
);

test.for([
  [vrm0, "VRM", "texture"],
  [vrm1, "VRMC_vrm", "thumbnailImage"],
] as const)("pack says which of a VRM's data it leaves out %#", async ([make, name, thumbnail]) => {
  const glb = editGlb(make(), ({ extensions: { [name]: own } }) => {
    own.meta[thumbnail] = 0;
    own.firstPerson = { ...own.firstPerson, meshAnnotations: [{}] };
  });
  const { err } = await new Workspace({ "a.vrm": glb }).succeeds("pack", "@a.vrm", "-o", "@b.glb");
  expect(err).toContain("VRM thumbnail, VRM firstPerson.meshAnnotations");
});

test("avatar.json has names, takes edits, and is refused if a name is unknown", async () => {
  const space = new Workspace({ "a.vrm": vrm1() });
  await space.succeeds("unpack", "@a.vrm", "-o", "@parts");
  const json = space.json("parts/avatar.json");
  const [joint] = json.extensions.VRMC_springBone.springs[0].joints;
  expect(joint.node).toBe("Hair");
  joint.stiffness = 3;
  space.write("parts/avatar.json", json);
  await space.succeeds("pack", "@parts", "-o", "@b.glb");
  expect((await space.model("b.glb")).avatar!.springs[0].joints[0].stiffness).toBe(3);
  joint.node = "Beard";
  space.write("parts/avatar.json", json);
  await space.refuses(
    ["pack", "@parts", "-o", "@c.glb"],
    /avatar\.json.*Beard|Beard.*avatar\.json/,
  );
});

test("inspect shows the author, the licence and what the avatar has", async () => {
  const space = new Workspace({ "a.vrm": vrm1() });
  const { out } = await space.succeeds("inspect", "@a.vrm");
  for (const line of [
    "Author: 小明, <b>Ann</b>",
    "Licence: https://vrm.dev/licenses/1.0/",
    "Terms: Credit the author.",
    `  leftHand  (${nodeNameOf("leftHand")})`,
    "Expressions (9)",
    "  Hair > Strand",
    "  Echo  (rotation, Twist)",
  ])
    expect(out).toContain(`\n${line}`);
  const { avatar } = JSON.parse((await space.succeeds("inspect", "@a.vrm", "--json")).out);
  expect(avatar).toMatchObject({ meta: { title: "Mei" }, springs: [["Hair", "Strand"]] });
});
