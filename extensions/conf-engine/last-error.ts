import type { Block } from "../shared/block.ts";
import type { BlockContext } from "../shared/block-function.ts";
import type { ErrorLog } from "../shared/error-log.ts";

export const lastError: Block<{ errors: ErrorLog }> = {
  opcode: "lastError",
  type: "reporter",
  text: { en: "last error", zh: "最近的错误" },
  help: {
    en: "Says why the last block that failed did so.",
    zh: "说明最近一个出错的积木为什么出错。",
  },
  run: ({ errors }) => errors.lastError,
};

/** For bad input that has a stand-in: notes the error, and goes on with the stand-in. */
export function orElse<Value>({ errors }: BlockContext, standIn: Value, get: () => Value): Value {
  try {
    return get();
  } catch (error) {
    errors.record(error);
    return standIn;
  }
}
