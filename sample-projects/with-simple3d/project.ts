import type { Sample } from "../../tools/sb3/source.ts";
import { meadow } from "../backdrop.ts";
import { storedModels } from "../stored-models.ts";

const TIP = [0, 1.9, 0];
const BASE = [
  [-0.8, 0, 0.8],
  [0.8, 0, 0.8],
  [0.8, 0, -0.8],
  [-0.8, 0, -0.8],
];
const SIDE_COLORS = [
  [250, 200, 90],
  [214, 150, 60],
  [240, 182, 76],
  [190, 128, 50],
];

export default {
  title: { en: "With Simple3D", zh: "搭配 Simple3D" },
  description: {
    en: "The hero runs round a pyramid that is made with Simple3D's own blocks. It loads Simple3D from the internet.",
    zh: "英雄绕着一座用 Simple3D 自己的积木做成的金字塔奔跑。它会从网上加载 Simple3D。",
  },
  extensions: ["rig3d", "simple3d"],
  framerate: 60,
  highQualityPen: true,
  lists: {
    corners: BASE.flatMap((corner, side) => [...corner, ...BASE[(side + 1) % 4], ...TIP]),
    colors: SIDE_COLORS.flatMap((color) => [...color, ...color, ...color]),
  },
  stage: { costumes: [meadow] },
  extensionStorage: await storedModels("hero"),
  sprites: [{ name: "Scene", scripts: new URL("scene.txt", import.meta.url) }],
} satisfies Sample;
