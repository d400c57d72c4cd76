import { expect, test } from "vitest";
import { validateBytes } from "gltf-validator";
import { unpackGlb } from "../../support/gltf-builder.ts";
import { instancedSquares, pointerBoard } from "../../support/pointer-models.ts";
import { rounded } from "../formats/reading.ts";
import { expectSameModel, validatorErrors } from "./comparing.ts";
import { Workspace } from "./workspace.ts";

/** The file packed, and unpacked and packed again. */
async function rewritten(glb: Uint8Array) {
  const space = new Workspace({ "a.glb": glb });
  const { err } = await space.succeeds("pack", "@a.glb", "-o", "@b.glb");
  expect(err).not.toMatch(/Warning/);
  await space.succeeds("unpack", "@a.glb", "-o", "@parts");
  await space.succeeds("pack", "@parts", "-o", "@c.glb");
  const [original, ...copies] = await Promise.all(
    ["a", "b", "c"].map((name) => space.model(`${name}.glb`)),
  );
  for (const copy of copies) expectSameModel(original, copy);
  return { space, original, copies };
}

test("pack and unpack keep instancing", async () => {
  const { space, original, copies } = await rewritten(instancedSquares(7).glb());
  for (const { meshInstances } of copies)
    expect(rounded(meshInstances[0].copies)).toEqual(rounded(original.meshInstances[0].copies));
  expect(await validatorErrors(space.read("b.glb"))).toEqual([]);
});

test("pack and unpack keep pointers, when an unused material goes", async () => {
  const file = await pointerBoard();
  file.json.nodes[2].mesh = undefined;
  file.json.animations.splice(3, 1);
  // These point at objects that hold only defaults, which glTF-Transform would leave out.
  file.json.materials[1].pbrMetallicRoughness.baseColorTexture.extensions.KHR_texture_transform =
    {};
  file.clip("Dim", [
    {
      pointer: "/materials/3/extensions/KHR_materials_emissive_strength/emissiveStrength",
      times: [0, 1],
      values: [1, 0],
    },
  ]);
  const { space, original, copies } = await rewritten(file.glb());
  const keyed = ({ clips, materials }) =>
    clips.flatMap(({ name, propertyChannels = [] }) =>
      propertyChannels.map(({ target, path, times, values }) => [
        name,
        /^(visible|weights)/.test(path) ? target : materials[target].name,
        path,
        times.at(-1),
        values.at(-1),
        values.at(-2),
      ]),
    );
  for (const copy of copies) expect(keyed(copy)).toEqual(keyed(original));
  const { issues } = await validateBytes(space.read("b.glb"));
  expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  expect(unpackGlb(space.read("b.glb")).json.extensionsUsed).toContain("KHR_animation_pointer");

  const clip = space.json("parts/clips/Blink.json");
  clip.properties[0].path = "baseColor";
  space.write("parts/clips/Blink.json", clip);
  await space.refuses(["pack", "@parts", "-o", "@d.glb"], /properties\.0\.path/);
});
