import { randomBytes } from "node:crypto";
import { Document, type Material, NodeIO } from "@gltf-transform/core";
import { PNG } from "pngjs";

const USUAL = { bones: 65, rings: 260, around: 40, clips: 10, keys: 30 };

const PICTURE_SIZE = 2048;

/** A material with five pictures of about 4 MB. They are grainy, so that they do not compress away. */
function photographed(file: Document): Material {
  const texture = (): ReturnType<Document["createTexture"]> => {
    const png = new PNG({ width: PICTURE_SIZE, height: PICTURE_SIZE });
    png.data.set(randomBytes(png.data.length).map((byte) => 192 + (byte % 6)));
    const bytes = PNG.sync.write(png, { colorType: 2, filterType: 0 });
    return file.createTexture().setMimeType("image/png").setImage(bytes);
  };
  return file
    .createMaterial()
    .setBaseColorTexture(texture())
    .setNormalTexture(texture())
    .setMetallicRoughnessTexture(texture())
    .setOcclusionTexture(texture())
    .setEmissiveTexture(texture());
}

/** A skinned tube with a usual character's counts of bones, vertices and keys, times `factor`. */
export function sizedModel(factor: number, withPictures = false): Promise<Uint8Array> {
  const [boneCount, rings] = [USUAL.bones * factor, USUAL.rings * factor];
  const { around, keys } = USUAL;
  const file = new Document();
  const buffer = file.createBuffer();
  const stream = (
    type: "SCALAR" | "VEC2" | "VEC3" | "VEC4",
    Kind: typeof Float32Array | typeof Uint16Array | typeof Uint32Array,
    count: number,
    item: (index: number) => number[],
  ): ReturnType<Document["createAccessor"]> => {
    const values = Array.from({ length: count }, (_, index) => item(index)).flat();
    return file.createAccessor("", buffer).setType(type).setArray(new Kind(values));
  };
  const bones = Array.from({ length: boneCount }, (_, bone) => file.createNode(`Bone${bone}`));
  const skin = file.createSkin();
  bones.forEach((node, bone) => {
    skin.addJoint(node);
    if (bone > 0) bones[(bone - 1) >> 1].addChild(node);
  });

  const vertexCount = rings * around;
  const outwards = (vertex: number): number[] => [
    Math.sin((vertex / around) * 2 * Math.PI),
    0,
    Math.cos((vertex / around) * 2 * Math.PI),
  ];
  const boneOf = (vertex: number): number => Math.floor((vertex / vertexCount) * (boneCount - 1));
  const quad = (at: number): number[] => [
    at,
    at + 1,
    at + around,
    at + 1,
    at + around + 1,
    at + around,
  ];
  const primitive = file
    .createPrimitive()
    .setAttribute(
      "POSITION",
      stream("VEC3", Float32Array, vertexCount, (at) => [
        outwards(at)[0],
        (at / vertexCount) * 4,
        outwards(at)[2],
      ]),
    )
    .setAttribute("NORMAL", stream("VEC3", Float32Array, vertexCount, outwards))
    .setAttribute(
      "JOINTS_0",
      stream("VEC4", Uint16Array, vertexCount, (at) => [boneOf(at), boneOf(at) + 1, 0, 0]),
    )
    .setAttribute(
      "WEIGHTS_0",
      stream("VEC4", Float32Array, vertexCount, () => [0.5, 0.5, 0, 0]),
    )
    .setIndices(stream("SCALAR", Uint32Array, vertexCount - around - 1, quad));
  if (withPictures) {
    const uvs = stream("VEC2", Float32Array, vertexCount, (at) => [
      (at % around) / around,
      at / vertexCount,
    ]);
    primitive.setAttribute("TEXCOORD_0", uvs).setMaterial(photographed(file));
  }
  const tube = file
    .createNode("Tube")
    .setMesh(file.createMesh("Tube").addPrimitive(primitive))
    .setSkin(skin);
  file.createScene().addChild(bones[0]).addChild(tube);

  const times = stream("SCALAR", Float32Array, keys, (key) => [key / keys]);
  for (let clip = 0; clip < USUAL.clips; clip++) {
    const animation = file.createAnimation(`Clip${clip}`);
    bones.forEach((node, bone) => {
      const angle = (key: number): number => Math.sin(key / 5 + bone + clip) / 100;
      const turns = stream("VEC4", Float32Array, keys, (key) => [
        Math.sin(angle(key)),
        0,
        0,
        Math.cos(angle(key)),
      ]);
      const sampler = file.createAnimationSampler().setInput(times).setOutput(turns);
      const channel = file
        .createAnimationChannel()
        .setTargetNode(node)
        .setTargetPath("rotation")
        .setSampler(sampler);
      animation.addSampler(sampler).addChannel(channel);
    });
  }
  return new NodeIO().writeBinary(file);
}
