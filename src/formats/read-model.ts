import type { Model } from "../model/model.ts";
import { checkLimit } from "./limits.ts";
import type { ModelFile } from "./model-file.ts";
import { withNumbersInRange } from "./number-range.ts";
import { failure } from "./problems.ts";
import { identify } from "./sniff.ts";

/** Reads a file in any of `MODEL_FORMATS`, as its content says. Rejects with a `Failure`. */
export async function readModel(file: ModelFile): Promise<Model> {
  const { bytes } = file;
  if (bytes.length === 0) throw failure("empty-file");
  checkLimit("bytes", bytes.length);
  const { format, json } = identify(bytes);
  const model = await format.read(file, json);
  await file.slices?.yieldIfDue();
  return withNumbersInRange(model);
}
