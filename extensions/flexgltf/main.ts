import { ModelRegistry } from "../conf-engine/model-registry.ts";
import { ErrorLog } from "../shared/error-log.ts";
import { checkFeatures } from "../turbowarp/feature-check.ts";
import { LIST_MONITORS } from "../turbowarp/features.ts";
import { turboWarpMessages } from "../turbowarp/problems.ts";
import { registerExtension } from "../turbowarp/registration/register.ts";
import { palette } from "./palette.ts";
import { messages } from "./problems.ts";

// A fraction is the number of no mesh and no bone.
const exactly = (index: number): number => index;

registerExtension(palette, () => {
  const errors = new ErrorLog("FlexGLTF", { ...messages, ...turboWarpMessages });
  checkFeatures([LIST_MONITORS], errors);
  return new ModelRegistry(errors, Scratch.vm.runtime, exactly);
});
