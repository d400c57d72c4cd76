// Files with EXT_mesh_gpu_instancing and KHR_animation_pointer. All face +Z.
import { GltfBuilder, rectangle, repeated, turnAboutZ } from "./gltf-builder.ts";
import { quadrants, unlit } from "./trait-materials.ts";

export const visiblePointer = (node: number) =>
  `/nodes/${node}/extensions/KHR_node_visibility/visible`;
const COLOR = "/materials/0/pbrMetallicRoughness/baseColorFactor";
const OFFSET =
  "/materials/1/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset";

/**
 * Red squares of side 0.5 in rows of three, 1 apart, from (-1, 1) downwards. The node is at y 1.
 * The second is mirrored, and the third is turned by 45 degrees.
 */
export function instancedSquares(count = 3): GltfBuilder {
  const file = new GltfBuilder();
  const each = (value: (copy: number) => number[]) =>
    Array.from({ length: count }, (_, copy) => value(copy)).flat();
  const material = unlit(file, [1, 0, 0, 1]);
  const attributes = {
    TRANSLATION: file.accessor(
      each((copy) => [(copy % 3) - 1, -Math.floor(copy / 3), 0]),
      "VEC3",
    ),
    ROTATION: file.accessor(
      each((copy) => turnAboutZ(copy === 2 ? 45 : 0)),
      "VEC4",
    ),
    SCALE: file.accessor(
      each((copy) => [copy === 1 ? -1 : 1, 1, 1]),
      "VEC3",
    ),
  };
  file.use("EXT_mesh_gpu_instancing", true);
  const node = file.node({
    name: "Squares",
    translation: [0, 1, 0],
    mesh: file.mesh(rectangle([-0.25, -0.25, 0.25, 0.25], 0, { material }), { name: "Square" }),
    extensions: { EXT_mesh_gpu_instancing: { attributes } },
  });
  file.clip("Sink", [{ node, path: "translation", times: [0, 1], values: [0, 1, 0, 0, 0, 0] }]);
  return file;
}

/**
 * Squares of side 1. "Paint" at (-1, 1) is red, and has two morphs. "Belt" at (1, 1) shows the red
 * quadrant of a picture. "Lamp" at (-1, -1) is black and lit. "Flash" at (1, -1) is green, and is
 * below "Muzzle", which starts hidden. Each clip takes a second.
 */
export async function pointerBoard(): Promise<GltfBuilder> {
  const file = new GltfBuilder();
  const texture = file.add("textures", { source: file.image(await quadrants("png")) });
  const square = (name: string, x: number, y: number, material: number, more = {}) => {
    const shape = { ...rectangle([-0.5, -0.5, 0.5, 0.5], 0, { material }), ...more };
    return { name, translation: [x, y, 0], mesh: file.mesh(shape, { name }) };
  };
  const transform = { KHR_texture_transform: { scale: [0.5, 0.5] } };
  const targets = [
    [1, 0, 0],
    [0, 1, 0],
  ].map((move) => ({ POSITION: repeated(move) }));
  const visibility = (visible: boolean) => ({ extensions: { KHR_node_visibility: { visible } } });
  file.use("KHR_texture_transform");
  file.use("KHR_node_visibility");
  const red = unlit(file, [1, 0, 0, 1], undefined, { name: "Red", alphaMode: "BLEND" });
  file.node({ ...square("Paint", -1, 1, red, { targets }), ...visibility(true) });
  file.node(
    square("Belt", 1, 1, unlit(file, [1, 1, 1, 1], { index: texture, extensions: transform })),
  );
  const black = { name: "Black", pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] } };
  file.node(square("Lamp", -1, -1, file.add("materials", black)));
  const muzzle = file.node({ name: "Muzzle", ...visibility(false) });
  const flash = square("Flash", 1, -1, unlit(file, [0, 1, 0, 1]));
  file.node({ ...flash, ...visibility(true) }, muzzle);

  const times = [0, 1];
  const steps = (node: number, ...values: number[]) => ({
    pointer: visiblePointer(node),
    times: [0, 0.5, 1],
    values: Uint8Array.from(values),
    interpolation: "STEP",
  });
  file.clip("Color", [{ pointer: COLOR, type: "VEC4", times, values: [1, 0, 0, 1, 0, 0, 1, 1] }]);
  file.clip("Fade", [{ pointer: COLOR, type: "VEC4", times, values: [1, 0, 0, 1, 1, 0, 0, 0] }]);
  file.clip("Scroll", [{ pointer: OFFSET, type: "VEC2", times, values: [0, 0, 0.5, 0] }]);
  file.clip("Glow", [
    { pointer: "/materials/2/emissiveFactor", type: "VEC3", times, values: [0, 0, 0, 0, 1, 0] },
  ]);
  file.clip("Move", [
    { pointer: "/nodes/0/translation", type: "VEC3", times, values: [-1, 1, 0, -1, 3, 0] },
  ]);
  file.clip("Morph", [{ pointer: "/nodes/0/weights", times, values: [0, 0, 1, 0.5] }]);
  file.clip("OneMorph", [{ pointer: "/nodes/0/weights/1", times, values: [0, 1] }]);
  file.clip("Blink", [steps(0, 1, 0, 1)]);
  file.clip("Shoot", [steps(muzzle, 0, 255, 0)]);
  file.clip("Jam", [steps(muzzle, 1, 1, 1), steps(muzzle + 1, 1, 0, 1)]);
  return file;
}
