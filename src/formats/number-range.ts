import type { Model } from "../model/model.ts";
import { warning } from "./problems.ts";

/** A pose multiplies transforms, and products of larger numbers would leave the range of a float. */
const MAX_TRANSFORM_NUMBER = 1e9;

/** Gives whether any was changed. */
function clamp(numbers: Float32Array): boolean {
  let isChanged = false;
  for (let at = 0; at < numbers.length; at++) {
    if (Math.abs(numbers[at]) <= MAX_TRANSFORM_NUMBER) continue;
    numbers[at] = Math.sign(numbers[at]) * MAX_TRANSFORM_NUMBER;
    isChanged = true;
  }
  return isChanged;
}

/** Brings the transforms and keys of a model that was just read into range, in place. */
export function withNumbersInRange(model: Model): Model {
  const lists = new Set([model.rest, ...model.skins.map(({ inverseBinds }) => inverseBinds)]);
  for (const { channels } of model.clips) for (const { values } of channels) lists.add(values);
  if ([...lists].filter(clamp).length === 0) return model;
  const problem = warning("numbers-too-large", { limit: MAX_TRANSFORM_NUMBER });
  return { ...model, warnings: [...model.warnings, problem] };
}
