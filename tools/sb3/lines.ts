// Scratchblocks text to scripts. The package parses each line; nesting is done here, because its
// own pass knows no line numbers and forgives a missing "end".
import { parse, type SyntaxNode } from "scratchblocks/syntax/index.js";

export interface Literal {
  readonly kind: "number" | "text" | "field" | "menu" | "empty";
  readonly value: string;
}

/** A block as it was written: words, with literals and reporters between them. */
export interface Phrase {
  readonly kind: "command" | "reporter" | "boolean" | "define";
  readonly parts: readonly (string | Operand)[];
}

export type Operand = Literal | Phrase;

export interface Line {
  readonly phrase: Phrase;
  readonly file: string;
  readonly number: number;
  readonly text: string;
  readonly comment: string;
  /** What a C block holds. */
  readonly branches: Line[][];
}

/** A script, or a comment that stands alone. */
export type Paragraph = Line[] | string;

export class ScriptError extends Error {
  constructor({ file, number, text }: Pick<Line, "file" | "number" | "text">, reason: string) {
    super(`${file}:${number}: ${reason}\n  ${text}`);
  }
}

export const isPhrase = (operand: Operand): operand is Phrase => "parts" in operand;

export const operandsOf = (phrase: Phrase): Operand[] =>
  phrase.parts.filter((part) => typeof part !== "string");

/** The phrase's words, with `slot` in place of each operand. */
export const wordsOf = (phrase: Phrase, slot = "[]"): string =>
  phrase.parts.map((part) => (typeof part === "string" ? part : slot)).join(" ");

const LITERAL_KINDS: Record<string, Literal["kind"]> = {
  number: "number",
  string: "text",
  color: "text",
  dropdown: "field",
  "number-dropdown": "menu",
};

function partsOf(node: SyntaxNode): Phrase["parts"] {
  if (node.isLabel) return [node.value!];
  if (node.isIcon) return node.name === "loopArrow" ? [] : [`@${node.name}`];
  if (node.isInput)
    return [{ kind: LITERAL_KINDS[node.shape!] ?? "empty", value: node.value ?? "" }];
  return node.isBlock ? [phraseOf(node)] : [];
}

function phraseOf({ info, children = [] }: SyntaxNode): Phrase {
  const outline = children.find((child) => child.info?.shape === "outline");
  if (outline) return { kind: "define", parts: outline.children!.flatMap(partsOf) };
  const shape = info?.shape;
  const kind = shape === "reporter" || shape === "boolean" ? shape : "command";
  return { kind, parts: children.flatMap(partsOf) };
}

export function parseScripts(source: string, file: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const open: Line[] = [];
  let script: Line[] = [];
  let comments: string[] = [];

  const endParagraph = (): void => {
    if (script.length > 0) paragraphs.push(script);
    if (comments.length > 0) paragraphs.push(comments.join(" "));
    script = [];
    comments = [];
  };

  for (const [index, untrimmed] of source.split(/\r\n?|\n/).entries()) {
    const text = untrimmed.trim();
    const place = { file, number: index + 1, text };
    const keyword = text.replace(/\s*\/\/.*/, "");
    const innermost = open.at(-1);
    if (text === "") {
      if (!innermost) endParagraph();
    } else if (keyword === "") {
      comments.push(text.slice(2).trim());
    } else if (keyword === "end" || keyword === "else") {
      if (!innermost) throw new ScriptError(place, `This "${keyword}" belongs to no block.`);
      if (keyword === "end") open.pop();
      else innermost.branches.push([]);
    } else {
      const node = parse(text).scripts[0]?.blocks[0];
      if (!node?.isBlock) throw new ScriptError(place, "This is not a block.");
      const comment = [...comments.splice(0), node.comment?.label.value.trim() ?? ""].join(" ");
      const branches = node.children!.some((child) => child.isScript) ? [[]] : [];
      const line: Line = { ...place, phrase: phraseOf(node), comment: comment.trim(), branches };
      (innermost?.branches.at(-1) ?? script).push(line);
      if (branches.length > 0) open.push(line);
    }
  }
  if (open.length > 0) throw new ScriptError(open.at(-1)!, 'This block has no "end".');
  endParagraph();
  return paragraphs;
}
