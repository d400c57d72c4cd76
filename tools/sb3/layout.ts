// Places scripts in a column with their comments beside them. Sizes are estimates of the editor's.
import type { BlockWriter } from "./blocks.ts";
import { isPhrase, type Line, operandsOf, type Paragraph, type Phrase } from "./lines.ts";
import { WARP_MARK } from "./procedures.ts";

export interface SavedComment {
  blockId: string | null;
  x: number;
  y: number;
  width: number;
  height: number;
  minimized: boolean;
  text: string;
}

const MARGIN = 48;
const ROW = 48;
const NESTING = 8;
const ARM = 32;
const CHARACTER = 8;
const COMMENT = { width: 400, charactersPerLine: 40, line: 20, frame: 64 };

const depthOf = (phrase: Phrase): number =>
  Math.max(0, ...operandsOf(phrase).map((part) => (isPhrase(part) ? 1 + depthOf(part) : 0)));

function widthOf({ parts }: Phrase): number {
  const widths = parts.map((part) => {
    if (typeof part === "string") return (part.length + 1) * CHARACTER;
    return ARM + (isPhrase(part) ? widthOf(part) : (part.value.length + 2) * CHARACTER);
  });
  return widths.reduce((sum, width) => sum + width, 0);
}

const widestOf = (lines: readonly Line[]): number =>
  Math.max(0, ...lines.map((line) => Math.max(widthOf(line.phrase), 16 + widestIn(line))));

const widestIn = ({ branches }: Line): number => widestOf(branches.flat());

/** Gives the comments, by id. */
export function layOut(
  paragraphs: readonly Paragraph[],
  { blocks, idOfLine }: BlockWriter,
  idPrefix: string,
): Record<string, SavedComment> {
  const comments: Record<string, SavedComment> = {};
  let y = MARGIN;
  let belowComments = 0;

  const addComment = (text: string, x: number, blockId: string | null): void => {
    const id = `${idPrefix}-comment${Object.keys(comments).length + 1}`;
    const rows = text.split("\n").map((row) => Math.ceil(row.length / COMMENT.charactersPerLine));
    const height = COMMENT.frame + COMMENT.line * rows.reduce((sum, count) => sum + count);
    const top = Math.max(y, belowComments);
    comments[id] = { blockId, x, y: top, width: COMMENT.width, height, minimized: false, text };
    if (blockId) blocks[blockId].comment = id;
    belowComments = top + height + NESTING;
  };

  const walk = (lines: readonly Line[], commentX: number): void => {
    for (const line of lines) {
      const isDefinition = line.phrase.kind === "define";
      const text = isDefinition ? line.comment.replace(WARP_MARK, "") : line.comment;
      if (text) addComment(text, commentX, idOfLine.get(line)!);
      y += ROW + NESTING * depthOf(line.phrase) + (isDefinition ? ARM : 0);
      for (const branch of line.branches) {
        walk(branch, commentX);
        y += branch.length > 0 ? ARM : 2 * ARM;
      }
    }
  };

  for (const paragraph of paragraphs) {
    if (typeof paragraph === "string") {
      addComment(paragraph, MARGIN, null);
    } else {
      Object.assign(blocks[idOfLine.get(paragraph[0])!], { x: MARGIN, y });
      walk(paragraph, 2 * MARGIN + widestOf(paragraph));
    }
    y = Math.max(y, belowComments) + ROW + ARM;
  }
  return comments;
}
