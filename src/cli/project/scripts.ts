import { type PlainBlock, writeScript } from "../../assets/project/script-writer.ts";
import { loadBlock } from "../../assets/project/starter-script.ts";
import { withoutExtension } from "../../assets/store/store.ts";

export { EXTENSION_ID, GREEN_FLAG } from "../../assets/project/starter-script.ts";

/** Loads a stored model, under its name without the ending. */
export const loadStep = (file: string): PlainBlock => loadBlock(file, withoutExtension(file));

/** One script's ids, each with its block. */
export const blocksOf = (...script: Parameters<typeof writeScript>): [string, object][] =>
  Object.entries(writeScript(...script));
