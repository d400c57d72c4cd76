import { withoutExtension } from "../../assets/store/store.ts";

export const EXTENSION_ID = "rig3d";

const SHADOW = 1;
const SUBSTACK = 2;
const TEXT = 10;

export interface ScriptBlock {
  readonly opcode: string;
  /** Inputs that hold plain text. */
  readonly texts?: Readonly<Record<string, string>>;
  readonly body?: readonly ScriptBlock[];
}

export const GREEN_FLAG: ScriptBlock = { opcode: "event_whenflagclicked" };

/** Loads a stored model, under its name without the ending. */
export const loadStep = (file: string): ScriptBlock => ({
  opcode: `${EXTENSION_ID}_loadModel`,
  texts: { SOURCE: file, NAME: withoutExtension(file) },
});

/** One script's blocks as project.json holds them, by ids that start with `prefix`. */
export function blocksOf(
  script: readonly ScriptBlock[],
  prefix: string,
  x: number,
  y: number,
): Map<string, object> {
  const blocks = new Map<string, object>();
  const putStack = (steps: readonly ScriptBlock[], stem: string, owner: string | null): string => {
    steps.forEach(({ opcode, texts = {}, body }, at) => {
      const id = `${stem}-${at}`;
      const parent = at > 0 ? `${stem}-${at - 1}` : owner;
      const next = at + 1 < steps.length ? `${stem}-${at + 1}` : null;
      const inputs: Record<string, unknown> = {};
      const place = parent ? { topLevel: false } : { topLevel: true, x, y };
      blocks.set(id, { opcode, next, parent, inputs, fields: {}, shadow: false, ...place });
      for (const [name, text] of Object.entries(texts)) inputs[name] = [SHADOW, [TEXT, text]];
      if (body) inputs.SUBSTACK = [SUBSTACK, putStack(body, id, id)];
    });
    return `${stem}-0`;
  };
  putStack(script, prefix, null);
  return blocks;
}
