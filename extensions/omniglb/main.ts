import { registerExtension } from "../turbowarp/registration/register.ts";
import { OmniModelRegistry } from "./omni-model-registry.ts";
import { palette } from "./palette.ts";

registerExtension(palette, () => new OmniModelRegistry(Scratch.vm.runtime));
