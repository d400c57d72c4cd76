import type { Sample } from "../../tools/sb3/source.ts";
import { storedModels } from "../stored-models.ts";

const arrow =
  '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="16"><path d="M0 0h20L10 16z" fill="#f76707"/></svg>';

export default {
  title: { en: "Picking", zh: "鼠标拾取" },
  description: {
    en: "Point at a goblin. It turns red, a sprite floats over its head, and the bone under the mouse is named.",
    zh: "把鼠标指向一只哥布林：它会变红，头顶浮现一个角色，并显示鼠标下的骨骼名称。",
  },
  variables: { pointed: "", bone: "" },
  monitors: [{ name: "bone", x: 5, y: 5 }],
  extensionStorage: await storedModels("goblin"),
  sprites: [
    {
      name: "Tag",
      visible: false,
      costumes: [{ name: "arrow", svg: arrow }],
      scripts: new URL("tag.txt", import.meta.url),
    },
  ],
} satisfies Sample;
