// Writes scripts as an .sb3's project.json holds them.

/** A block's id, or a value that is stored inline: its type's code, then the value. */
export type InputContent = string | (string | number)[];

export interface SavedBlock {
  opcode: string;
  next: string | null;
  parent: string | null;
  inputs: Record<string, [kind: number, ...contents: InputContent[]]>;
  fields: Record<string, [value: string, id: string | null]>;
  shadow: boolean;
  topLevel: boolean;
  mutation?: object;
  comment?: string;
  x?: number;
  y?: number;
}

/** One block of a script whose inputs are all typed text. */
export interface PlainBlock {
  readonly opcode: string;
  readonly texts?: Readonly<Record<string, string>>;
  readonly body?: readonly PlainBlock[];
}

/** The code of inline text. */
export const TEXT_CODE = 10;

/** An input holds its shadow alone, a block alone, or a block that covers its shadow. */
const SHADOW = 1;
const BLOCK = 2;
const COVERED = 3;

const BRANCHES = ["SUBSTACK", "SUBSTACK2"];

/** Gathers one sprite's blocks, under ids that start with a prefix. */
export class ScriptWriter {
  readonly blocks: Record<string, SavedBlock> = {};
  private count = 0;

  constructor(private readonly idPrefix: string) {}

  /** Gives the new block's id. Its parent is the block above it or around it. */
  add(opcode: string, parent: string | null, more: Partial<SavedBlock> = {}): string {
    const id = `${this.idPrefix}-${this.count++}`;
    const contents = { inputs: {}, fields: {}, shadow: false };
    this.blocks[id] = { opcode, next: null, parent, ...contents, topLevel: !parent, ...more };
    return id;
  }

  /** `shadow` is what the user types into or chooses from, and `cover` a block dropped on it. */
  setInput(id: string, name: string, shadow?: InputContent, cover?: InputContent): void {
    const { inputs } = this.blocks[id];
    if (cover) inputs[name] = shadow ? [COVERED, cover, shadow] : [BLOCK, cover];
    else if (shadow) inputs[name] = [SHADOW, shadow];
  }

  /** Puts a stack inside a C-shaped block. Position 1 is the "else". */
  setBranch(id: string, position: number, first: string | undefined): void {
    this.setInput(id, BRANCHES[position], undefined, first);
  }

  /** Gives the id of the stack's first block. */
  addStack(stack: readonly PlainBlock[], parent: string | null): string | undefined {
    const ids: string[] = [];
    for (const { opcode, texts = {}, body = [] } of stack) {
      const previous = ids[ids.length - 1] as string | undefined;
      const id = this.add(opcode, previous ?? parent);
      if (previous) this.blocks[previous].next = id;
      for (const [name, text] of Object.entries(texts)) this.setInput(id, name, [TEXT_CODE, text]);
      this.setBranch(id, 0, this.addStack(body, id));
      ids.push(id);
    }
    return ids[0];
  }
}

/** One script's blocks by id, with its top at a place in the workspace. */
export function writeScript(
  script: readonly PlainBlock[],
  idPrefix: string,
  x: number,
  y: number,
): Record<string, SavedBlock> {
  const writer = new ScriptWriter(idPrefix);
  const top = writer.addStack(script, null);
  if (top) Object.assign(writer.blocks[top], { x, y });
  return writer.blocks;
}
