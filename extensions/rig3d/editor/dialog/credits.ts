import { creditsOf } from "../../../../src/formats/vrm/credits.ts";
import type { Model } from "../../../../src/model/model.ts";
import { translate } from "../../../shared/translate.ts";
import { type Child, h } from "./view.ts";

/** A VRM's author and licence. Its addresses stay text, since anyone may have written them. */
export function creditsPanel({ avatar }: Model): Child {
  if (!avatar?.meta) return false;
  const rows = creditsOf(avatar.meta, translate).map(([label, text]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, text)),
  );
  return h("dl.credits", { tabIndex: 0 }, ...rows);
}
