import { ArgumentReader } from "./argument-reader.ts";
import { type Block, missOf, type Reported, type SavedArguments } from "./block.ts";
import type { ErrorLog } from "./error-log.ts";
import type { SerialQueue } from "./serial-queue.ts";

/** The state behind an extension's blocks. */
export interface BlockContext {
  readonly errors: Pick<ErrorLog, "record">;
  /** With this, a block that waits makes all of the extension's later blocks wait for it. */
  readonly queue?: SerialQueue;
}

type Result = Reported | void;
type BlockFunction = (
  saved: SavedArguments,
  util: { target: VM.Target; thread?: VM.Thread },
) => Result | Promise<Result>;

/** Wraps a block so that it reads its arguments and never throws. */
export function blockFunction<Context extends BlockContext>(
  block: Block<Context>,
  context: Context,
): BlockFunction {
  const args = new ArgumentReader(block.args ?? {}, context);
  const miss = missOf(block);
  const fail = (error: unknown, thread: VM.Thread | undefined): Result => {
    context.errors.record(error, thread);
    return miss;
  };
  // A closure inside `call` would make each call allocate.
  const settle = (result: Promise<Result>, thread: VM.Thread | undefined): Promise<Result> =>
    result.catch((error: unknown) => fail(error, thread));
  const call: BlockFunction = (saved, util) => {
    try {
      const target = util?.target;
      const result = block.run?.(context, args.read(saved, target), target, saved, util);
      return result instanceof Promise ? settle(result, util?.thread) : result;
    } catch (error) {
      return fail(error, util?.thread);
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
