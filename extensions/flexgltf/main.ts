import { ModelRegistry } from "../conf-engine/model-registry.ts";
import { ErrorLog } from "../shared/error-log.ts";
import { registerExtension } from "../shared/register.ts";
import { palette } from "./palette.ts";
import { messages } from "./problems.ts";

// A fraction is the number of no mesh and no bone.
const exactly = (index: number): number => index;

registerExtension(
  palette,
  () => new ModelRegistry(new ErrorLog("FlexGLTF", messages), Scratch.vm.runtime, exactly),
);
