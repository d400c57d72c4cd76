import { fileOf, putFiles, readStore, STORE_KEY } from "../../src/assets/store/store.ts";
import type { Sample } from "../../tools/sb3/source.ts";
import { meadow } from "../backdrop.ts";
import { dance } from "../models/actions.ts";
import { buildAvatarFile } from "../models/avatar.ts";
import { writeGlb } from "../models/glb.ts";
import { hero } from "../models/hero.ts";

const files = await Promise.all([
  fileOf("avatar.vrm", await buildAvatarFile()),
  fileOf("dancer.glb", await writeGlb("hero", hero({ Dance: dance }))),
]);

export default {
  title: { en: "A dancing avatar", zh: "跳舞的虚拟形象" },
  description: {
    en: "A VRM avatar borrows the hero's dance, and her hair and skirt swing by themselves. One block makes his scarf swing too. Hold the mouse button to spin them.",
    zh: "VRM 虚拟形象借用英雄的舞蹈，她的头发和裙子会自己摆动。一个积木就让他的围巾也摆动起来。按住鼠标，让他们转圈。",
  },
  framerate: 60,
  highQualityPen: true,
  extensionStorage: { [STORE_KEY]: putFiles(readStore(undefined), files) },
  stage: { costumes: [meadow] },
  sprites: [{ name: "Dancers", scripts: new URL("dancers.txt", import.meta.url) }],
} satisfies Sample;
