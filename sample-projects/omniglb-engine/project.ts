import { dataUrl, type Sample } from "../../tools/sb3/source.ts";
import { meadow } from "../backdrop.ts";
import { buildModelFile } from "../models/index.ts";

const scripts = ["scene.txt", "engine.txt"].map((file) => new URL(file, import.meta.url));

export default {
  title: { en: "Engine on OmniGLB", zh: "基于 OmniGLB 的引擎" },
  description: {
    en: "Blocks pose each bone and hand the matrices to Simple3D. Keys 1 to 4 choose a clip.",
    zh: "用积木摆放每根骨骼，再把矩阵交给 Simple3D。按 1 到 4 键切换动画。",
  },
  extensions: ["omniglb", "simple3d"],
  framerate: 60,
  highQualityPen: true,
  variables: { "model file": dataUrl(await buildModelFile("hero")) },
  lists: { numbers: [], indices: [] },
  stage: { costumes: [meadow] },
  sprites: [{ name: "Engine", scripts }],
} satisfies Sample;
