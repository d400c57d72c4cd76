// The scratchblocks parser, as far as the compiler uses it. The package has no types.
declare module "scratchblocks/syntax/index.js" {
  export interface SyntaxNode {
    isLabel?: true;
    isIcon?: true;
    isInput?: true;
    isBlock?: true;
    isScript?: true;
    isComment?: true;
    /** A label's word, or what an input holds. */
    value?: string;
    /** An icon's name. */
    name?: string;
    /** An input's shape. */
    shape?: string;
    info?: { shape: string };
    children?: SyntaxNode[];
    comment?: { label: { value: string } } | null;
  }

  export function parse(code: string): { scripts: { blocks: SyntaxNode[] }[] };
}
