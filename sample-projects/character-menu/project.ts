import type { Costume, Sample } from "../../tools/sb3/source.ts";
import { costume, GOLD, INK } from "../lettering.ts";
import { storedModels } from "../stored-models.ts";

/** A dark panel behind a live picture of this side. */
function panel(name: string, side: number, edge: string): Costume {
  const outer = side + 5;
  const place = `x="${-outer / 2}" y="${-outer / 2}" width="${outer}" height="${outer}" rx="4"`;
  const rectangle = `<rect ${place} fill="${INK}" fill-opacity=".8" stroke="${edge}" stroke-width="4"/>`;
  return costume(name, outer + 4, outer + 4, rectangle);
}

const scripts = (name: string): URL => new URL(`${name}.txt`, import.meta.url);

export default {
  title: { en: "Character menu", zh: "人物菜单" },
  description: {
    en: "Click a portrait to choose a character, and run with the arrow keys. The portraits and the map are sprites that show live 3D pictures.",
    zh: "点击头像选择人物，再用方向键奔跑。头像和地图都是显示实时 3D 画面的角色。",
  },
  variables: { chosen: "hero" },
  lists: { cast: ["hero", "goblin", "imp"] },
  extensionStorage: await storedModels("hero", "goblin", "tree"),
  sprites: [
    { name: "World", scripts: scripts("world") },
    {
      name: "Frame",
      visible: false,
      variables: { place: 0 },
      costumes: [panel("plain", 72, "#fff"), panel("chosen", 72, GOLD)],
      scripts: scripts("frame"),
    },
    { name: "Portrait", visible: false, variables: { seat: 0 }, scripts: scripts("portrait") },
    { name: "Map frame", x: 178, y: 118, costumes: [panel("map", 100, "#fff")] },
    { name: "Map", x: 178, y: 118, scripts: scripts("map") },
  ],
} satisfies Sample;
