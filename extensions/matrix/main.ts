import { textMessages } from "../conf-engine/problems.ts";
import { ErrorLog } from "../shared/error-log.ts";
import { registerExtension } from "../turbowarp/registration/register.ts";
import { palette } from "./palette.ts";

registerExtension(palette, () => {
  const errors = new ErrorLog("Matrix", textMessages);
  Scratch.vm.runtime.on("RUNTIME_DISPOSED", () => errors.clear());
  return { errors };
});
