// These packages have no types. This is as much of them as the generator uses.
declare module "jsdom" {
  export class JSDOM {
    readonly window: Window & typeof globalThis;
  }
}

declare module "scratchblocks/index.js" {
  export interface ScriptNode {
    isLabel?: true;
    isBlock?: true;
    value?: string;
    scripts?: ScriptNode[];
    blocks?: ScriptNode[];
    children?: ScriptNode[];
    translate(language: object, isShallow: boolean): void;
  }

  export interface Scratchblocks {
    allLanguages: Record<string, object>;
    loadLanguages(languages: Record<string, object>): void;
    parse(code: string): ScriptNode;
    render(document: ScriptNode, options: { style: string }): SVGSVGElement;
  }

  export default function create(window: Window): Scratchblocks;
}

declare module "scratchblocks/scratch3/style.css.js" {
  const css: string;
  export default css;
}
