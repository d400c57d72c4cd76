import { dataUrl, type Sample } from "../../tools/sb3/source.ts";
import { meadow } from "../backdrop.ts";
import { buildModelFile } from "../models/index.ts";
import { flatten } from "./flatten.ts";

const hero = await flatten(await buildModelFile("hero"), "hero", ["Idle", "Walk", "Run", "Wave"]);

const scripts = ["../omniglb-engine/scene.txt", "bones.txt", "meshes.txt"].map(
  (file) => new URL(file, import.meta.url),
);

export default {
  title: { en: "Engine on FlexGLTF", zh: "基于 FlexGLTF 的引擎" },
  description: {
    en: "Blocks pose a flat JSON model, with Matrix and Simple3D. Keys 1 to 4 choose a clip.",
    zh: "用积木配合“矩阵”和 Simple3D 摆放扁平 JSON 模型。按 1 到 4 键切换动画。",
  },
  extensions: ["flexgltf", "matrix", "simple3d"],
  framerate: 60,
  highQualityPen: true,
  variables: { "model file": hero.json, "texture file": dataUrl(hero.texture, "image/png") },
  stage: { costumes: [meadow] },
  sprites: [{ name: "Engine", scripts }],
} satisfies Sample;
