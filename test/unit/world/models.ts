import { buildModelFile } from "../../../sample-projects/models/index.ts";
import { openSource } from "../../../src/assets/io/source.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import { dataUrl } from "../../support/trait-models.ts";

export const modelFrom = async (bytes: Uint8Array) =>
  readModel(await openSource(dataUrl(bytes), { fetch }));

export const hero = await modelFrom(await buildModelFile("hero"));
export const rock = await modelFrom(await buildModelFile("rock"));

export const largestGap = (a: ArrayLike<number>, b: ArrayLike<number>) =>
  Math.max(...Array.from(a, (value, at) => Math.abs(value - b[at])));
