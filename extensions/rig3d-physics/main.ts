import { registerExtension } from "../turbowarp/registration/register.ts";
import { palette } from "./palette.ts";
import { PhysicsEngine } from "./physics-engine.ts";

registerExtension(palette, () => new PhysicsEngine(Scratch.vm.runtime));
