import type { Translator, Wording } from "../../core/wording.ts";
import type { AvatarMeta, Term } from "../../model/avatar.ts";

const LABELS = {
  title: { en: "Title", zh: "标题" },
  author: { en: "Author", zh: "作者" },
  copyright: { en: "Copyright", zh: "版权" },
  licence: { en: "Licence", zh: "许可协议" },
  terms: { en: "Terms", zh: "使用条件" },
} satisfies Record<string, Wording>;

const NOT_STATED: Wording = { en: "Not stated", zh: "未注明" };

const TERMS: Record<Term, Wording> = {
  credit: { en: "Credit the author.", zh: "必须注明作者。" },
  "share-alike": {
    en: "Share your changes under the same licence.",
    zh: "分享修改后的模型时，必须使用相同的许可协议。",
  },
  "no-redistribution": {
    en: "Do not share the file, or a project that stores it.",
    zh: "不得分享这个文件，也不得分享保存了它的作品。",
  },
  "no-changes": { en: "Do not change the model.", zh: "不得修改模型。" },
  "no-sharing-changes": { en: "Do not share a changed model.", zh: "不得分享修改后的模型。" },
  "no-profit": { en: "Do not make money with it.", zh: "不得用它赚钱。" },
  "no-companies": { en: "Companies may not make money with it.", zh: "公司不得用它赚钱。" },
  "not-as-avatar": {
    en: "Do not act as this character without the author's permission.",
    zh: "未经作者许可，不得扮演这个人物。",
  },
  "no-violence": { en: "Use in violent scenes is limited.", zh: "在暴力场景中的使用受到限制。" },
  "other-limits": {
    en: "Some other uses are limited: read the licence.",
    zh: "还有一些用途受到限制，请阅读许可协议。",
  },
};

const MAX_LENGTH = 500;

/** Who made an avatar and what its licence allows, as labels with their texts. */
export function creditsOf(meta: AvatarMeta, translate: Translator): [string, string][] {
  const rows: [Wording, string][] = [
    [LABELS.title, meta.title],
    [LABELS.author, meta.authors.join(", ") || translate(NOT_STATED)],
    [LABELS.copyright, meta.copyright],
    [LABELS.licence, meta.licences.join(", ") || translate(NOT_STATED)],
    [LABELS.terms, meta.terms.map((term) => translate(TERMS[term])).join(" ")],
  ];
  return rows
    .filter(([, text]) => text !== "")
    .map(([label, text]) => [
      translate(label),
      text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text,
    ]);
}
