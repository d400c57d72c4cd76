import { addTooltips } from "../rig3d/editor/palette/tooltips.ts";
import { registerExtension } from "../turbowarp/registration/register.ts";
import { palette } from "./palette.ts";
import { PhysicsEngine } from "./physics-engine.ts";

registerExtension(palette, () => {
  const { runtime } = Scratch.vm;
  const engine = new PhysicsEngine(runtime, palette);
  if (Scratch.gui) addTooltips(palette, runtime, engine.errors);
  return engine;
});
