import { FbxScene, KEY, layer, list } from "../../../support/fbx-builder.ts";
import { png } from "../../assets/kit.ts";

/** A little of everything that the FBX reader knows. */
export function richScene(): FbxScene {
  const scene = new FbxScene({
    UnitScaleFactor: 1,
    UpAxis: 2,
    FrontAxis: 1,
    FrontAxisSign: -1,
    TimeMode: 11,
  });
  const hips = scene.node("角色:Hips", {
    "Lcl Translation": [0, 0, 90],
    PreRotation: [0, 20, 0],
    RotationOrder: 4,
  });
  const arm = scene.node(
    "Arm",
    { "Lcl Translation": [30, 0, 0], InheritType: 2, RotationPivot: [1, 2, 3] },
    hips,
  );
  scene.node("Hand", { InheritType: 0, PostRotation: [5, 0, 0], Visibility: 0 }, arm);
  const body = scene.node("Body", { GeometricScaling: [1, -1, 2] }, 0n, "Mesh");
  const mesh = scene.mesh(
    body,
    [0, 0, 0, 20, 0, 0, 20, 10, 0, 10, 10, 0, 10, 20, 0, 0, 20, 0, 0, 0, 9],
    [
      [2, 3, 4, 5, 0, 1],
      [0, 1, 2, 6],
      [0, 5, 6],
    ],
    layer("Normal", "ByPolygon", list("Normals", "d", [0, 0, 1, 0, 1, 0, 1, 0, 0])),
    layer(
      "UV",
      "ByVertice",
      list("UV", "d", [0, 0, 1, 0.25]),
      list("UVIndex", "i", [0, 1, 0, 1, 0, 1, 0]),
    ),
    layer("Color", "AllSame", list("Colors", "d", [1, 0.5, 0, 1])),
    layer("Material", "ByPolygon", list("Materials", "i", [0, 1, 0])),
  );
  scene.texture(scene.material(body, "Skin"), "DiffuseColor", "C:\\art\\skin.png", png);
  const glass = scene.material(body, 'Glass "A"', { Opacity: 0.5, DiffuseColor: [0, 0.5, 1] });
  scene.texture(glass, "NormalMap", "..\\maps\\leaf.png", undefined, { Scaling: [2, 2, 1] });
  scene.skin(
    mesh,
    [hips, [0, 1, 2], [1, 0.5, 0.2], [0, 0, 90]],
    [arm, [1, 2, 3], [0.5, 0.8, 1], [30, 0, 90]],
  );
  const smile = scene.blendChannel(mesh, "smile", 10, [1, [0, 0, 5], 50], [1, [5, 0, 5], 100]);
  const [base, extra] = scene.take("Wave", 1, 2, { Weight: 50 });
  const swing = { times: [1, 1.25, 1.5], values: [0, 80, 10] };
  scene.animate(base, arm, "Lcl Rotation", { X: { ...swing, flags: KEY.auto, after: "M" } });
  scene.animate(extra, arm, "Lcl Rotation", { Y: { ...swing, flags: KEY.constant } });
  scene.animate(base, hips, "Lcl Scaling", { Z: { times: [1, 2], values: [1, 2] } });
  scene.animate(base, smile, "DeformPercent", {
    DeformPercent: { ...swing, flags: KEY.user, slopes: [9, -9], weights: [0.5, 0.25] },
  });
  return scene;
}

export const RICH_OBJ = `# A little of everything
mtllib a.mtl
o House
v 0 0 0 1 0 0
v 2 0 0
v 2 1 0 0 1 0
v 1 1 0
v 1 2 0
v 0 2 -1.5e-1
vt 0 0
vt 1 0.25
vn 0 0 1
g Wall
usemtl Red brick
s 1
f 3/1/1 4/2/1 5/1/1 6/2/1 \\
  1/1/1 2/2/1
f 1 2 3 4
g Roof
usemtl Glass
s off
f -1//1 -2//1 -3//-1
l 1/1 2/2 3/1
p 4 5
`;

export const RICH_MTL = `newmtl Red brick
Kd 1 0.25 0
Ks 0.5
Ns 30
map_Kd -s 2 2 1 -o 0.5 0 -clamp on maps\\leaf.png
map_Bump -bm 0.5 leaf_n.png
newmtl Glass
d 0.5
Ke 2 1 0
illum 2
map_Pr leaf.png
`;
