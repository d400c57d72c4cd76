import kernels from "rig3d:simd-kernels";
import { startSimd } from "../../src/animation/jobs/simd/simd-pose-context.ts";
import { registerExtension } from "../turbowarp/registration/register.ts";
import { startEditor } from "./editor/start.ts";
import { Engine } from "./engine.ts";
import { palette } from "./palette.ts";

registerExtension(palette, () => {
  startSimd(kernels);
  const engine = new Engine(Scratch.vm.runtime);
  startEditor(engine);
  return engine;
});
