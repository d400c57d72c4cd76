import type { Palette } from "../shared/block.ts";
import { bodies } from "./blocks/bodies.ts";
import { characters } from "./blocks/characters.ts";
import { debug } from "./blocks/debug.ts";
import { forces } from "./blocks/forces.ts";
import { paths } from "./blocks/paths.ts";
import { touches } from "./blocks/touches.ts";
import { ICON } from "./icon.ts";
import type { PhysicsEngine } from "./physics-engine.ts";

export const palette: Palette<PhysicsEngine> = {
  id: "rig3dPhysics",
  name: { en: "Rig3D Physics", zh: "Rig3D 物理" },
  color: "#a8491f",
  icon: ICON,
  sections: [bodies, characters, paths, touches, forces, debug],
};
