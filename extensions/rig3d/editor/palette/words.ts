import type { Wording } from "../../../../src/core/wording.ts";

export const words = {
  more: { en: "▸ Show {count} more", zh: "▸ 再显示 {count} 个积木" },
  all: { en: "▸ Show {count} blocks", zh: "▸ 显示 {count} 个积木" },
  fewer: { en: "▾ Hide these {count}", zh: "▾ 收起这 {count} 个积木" },
  help: { en: "Find a block", zh: "查找积木" },
  search: { en: "Type a word, such as camera or sky", zh: "输入一个词，比如“摄像机”或“天空”" },
  found: {
    en: "Blocks found: {count}. Choose one to see it in the palette.",
    zh: "找到 {count} 个积木。选一个，就能在积木区里看到它。",
  },
  nothingFound: {
    en: "No block has those words. Try fewer or shorter words.",
    zh: "没有积木含有这些词。请试试更少或更短的词。",
  },
} satisfies Record<string, Wording>;
