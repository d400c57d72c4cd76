import { readFileSync } from "node:fs";
import { fileOf, putFiles, readStore, STORE_KEY } from "../../src/assets/store/store.ts";
import type { Costume, Sample } from "../../tools/sb3/source.ts";
import { storedModels } from "../stored-models.ts";

/** One post and two rails. The rest is transparent. */
const fence: Costume = {
  name: "fence",
  svg: `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="16">
  <path d="M0 5h8v2h-8zM0 11h8v2h-8z" fill="#a9713d"/>
  <path d="M2 16v-14h1v-1h2v1h1v14z" fill="#e0b070"/>
</svg>`,
};

const models = await storedModels("hero", "goblin", "tree");
const stripes = fileOf(
  "stripes.gdshader",
  readFileSync(new URL("stripes.gdshader", import.meta.url)),
);

export default {
  title: { en: "Shaders", zh: "着色器" },
  description: {
    en: "The five built-in shaders, one written by hand, and a fence that is a cut-out costume.",
    zh: "五种内置着色器、一个手写的着色器，以及用镂空造型做成的栅栏。",
  },
  framerate: 60,
  extensionStorage: { [STORE_KEY]: putFiles(readStore(models[STORE_KEY]), [stripes]) },
  sprites: [
    {
      name: "Scene",
      scripts: new URL("scene.txt", import.meta.url),
      costumes: [fence],
      visible: false,
    },
  ],
} satisfies Sample;
