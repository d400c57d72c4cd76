import { ArgumentReader } from "./argument-reader.ts";
import {
  type Block,
  blocksOf,
  menusOf,
  missOf,
  type Palette,
  type Reported,
  type SavedArguments,
} from "./block.ts";
import type { ErrorLog } from "./error-log.ts";
import { infoOf, listerName } from "./info.ts";
import { registerInSandbox } from "./sandbox.ts";
import type { SerialQueue } from "./serial-queue.ts";
import { translate } from "./translate.ts";

/** The state behind an extension's blocks. */
export interface BlockContext {
  readonly errors: ErrorLog;
  /** With this, a block that waits makes all of the extension's later blocks wait for it. */
  readonly queue?: SerialQueue;
}

type Result = Reported | void;
type BlockFunction = (
  saved: SavedArguments,
  util: { target: VM.Target },
) => Result | Promise<Result>;

/** Wraps a block so that it reads its arguments and never throws. */
function blockFunction<Context extends BlockContext>(
  block: Block<Context>,
  context: Context,
): BlockFunction {
  const args = new ArgumentReader(block.args ?? {}, context);
  const miss = missOf(block);
  const fail = (error: unknown): Result => {
    context.errors.record(error);
    return miss;
  };
  const call: BlockFunction = (saved, util) => {
    try {
      const target = util?.target;
      const result = block.run?.(context, args.read(saved, target), target, saved, util);
      return result instanceof Promise ? result.catch(fail) : result;
    } catch (error) {
      return fail(error);
    } finally {
      args.release();
    }
  };
  const { queue } = context;
  if (!queue) return call;
  const callLater = (saved: SavedArguments, target: VM.Target): Promise<Result> =>
    queue.enqueue(() => call(saved, { target }), miss);
  return (saved, util) => {
    // The VM reuses both objects for other calls.
    if (queue.busy) return callLater({ ...saved }, util?.target);
    const result = call(saved, util);
    return result instanceof Promise ? queue.enqueue(() => result, miss) : result;
  };
}

/** Registers a palette with TurboWarp. `start` makes the state that its blocks work on. */
export function registerExtension<Context extends BlockContext>(
  palette: Palette<Context>,
  start: () => Context,
): void {
  if (!Scratch.extensions.unsandboxed) return registerInSandbox(palette);
  // A second copy shares the first one's state, which is already listening to the runtime.
  const runtime = Scratch.vm.runtime as unknown as Record<
    string,
    { context?: Context } | undefined
  >;
  const earlier = runtime[`ext_${palette.id}`];
  if (earlier?.context) return Scratch.extensions.register(earlier as Scratch.Extension);

  const context = start();
  const extension: Scratch.Extension & Record<string, unknown> = {
    context,
    getInfo: () => infoOf(palette, translate),
  };
  for (const block of blocksOf(palette)) extension[block.opcode] = blockFunction(block, context);
  for (const button of palette.sections.flatMap((section) => section.buttons ?? [])) {
    extension[button.id] = (): void => button.press(context);
  }
  for (const menu of menusOf(palette)) {
    const { items } = menu;
    if (typeof items !== "function") continue;
    extension[listerName(menu)] = (): readonly string[] => {
      const listed = items(context as never);
      // An empty menu breaks the editor.
      return listed.length > 0 ? listed : [" "];
    };
  }
  runtime[`ext_${palette.id}`] = extension as { context?: Context };
  Scratch.extensions.register(extension);
}
