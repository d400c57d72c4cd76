// The tabs that adjust a model, except for its animations.
import type { Edit } from "../../../../src/assets/patch/schema.ts";
import {
  append,
  drop,
  hidingEdits,
  lastOf,
  setting,
  show,
} from "../../../../src/assets/store/patch-writing.ts";
import { hexColorOf } from "../../../../src/core/color.ts";
import type { Wording } from "../../../../src/core/wording.ts";
import { TEXTURE_SLOTS } from "../../../../src/model/material.ts";
import type { Model } from "../../../../src/model/model.ts";
import { translate } from "../../../shared/translate.ts";
import { bound, checkbox, cross, hint, labelled, numberInput, select } from "./controls.ts";
import type { Library } from "./library.ts";
import { type Child, type Description, h } from "./view.ts";
import { words } from "./words.ts";

/** The selected model, with the edits that made it. */
export interface Subject {
  readonly library: Library;
  readonly model: Model;
  readonly edits: readonly Edit[];
}

/** Far more rows than anyone edits by hand. A model may have 65,536 meshes. */
export const MAX_ROWS = 500;

export function shapePanel({ library, edits }: Subject): Child[] {
  const now = lastOf(edits, "transform");
  const set = (change: object): void => library.edit(setting({ op: "transform", ...change }));
  const size = (key: "height" | "scale"): Description => {
    // A scale multiplies the height, so one that stayed would spoil the height that was asked for.
    const changed = (text: string): void =>
      set(text === "" ? { [key]: undefined } : { scale: undefined, [key]: Number(text) });
    const placeholder = translate(words.asInFile);
    return labelled(
      words[key],
      numberInput({ min: 0, placeholder, ...bound(now?.[key], changed) }),
    );
  };
  const [x, y, z] = now?.turn ?? [0, 0, 0];
  const turned = (text: string): void =>
    set({ turn: x || Number(text) || z ? [x, Number(text), z] : undefined });
  const hasPoint = Array.isArray(now?.origin);
  const origins: [string, Wording][] = [
    ["", words.asInFile],
    ["feet", words.feet],
    ["center", words.center],
  ];
  if (hasPoint) origins.push(["point", words.ownPoint]);
  const moved = (origin: string): unknown =>
    origin !== "point" && set({ origin: origin || undefined });
  const stood = (up: string): void => set({ up: up === "y" ? undefined : up });
  return [
    h("div.row.fields", {}, size("height"), size("scale")),
    h(
      "div.row.fields",
      {},
      labelled(words.up, select(["y", "z", "x", "-y", "-z", "-x"], bound(now?.up ?? "y", stood))),
      labelled(words.turn, numberInput(bound(y, turned))),
    ),
    labelled(words.origin, select(origins, bound(hasPoint ? "point" : now?.origin, moved))),
    hint(words.shapeHint),
  ];
}

/** Renames, hides or removes a clip or a mesh. */
export function itemRow(
  { library, edits }: Subject,
  kind: "clip" | "mesh",
  name: string,
  hidden: boolean,
  detail?: string,
  onfocus?: () => void,
): Description {
  const add = (edit: object): void => library.edit(append({ ...edit, [kind]: name } as Edit));
  const toggle = (shown: boolean): void =>
    shown ? library.edit(show(kind, name)) : add({ op: "hide" });
  // What an included patch or a node's edit hides cannot be shown from here.
  const isLocked = hidden && hidingEdits(edits, kind, name).length === 0;
  return h(
    "li.row",
    {},
    h("input.grow", {
      "aria-label": translate(words.nameOf, { name }),
      onfocus,
      ...bound(name, (to) => add({ op: "rename", to: to.trim() || name })),
    }),
    h("small", {}, detail),
    checkbox(kind === "clip" ? words.listed : words.shown, !hidden, toggle, isLocked),
    cross(translate(words.remove, { name }), () => add({ op: "remove" })),
  );
}

export function meshPanel(subject: Subject): Child[] {
  const { meshes, meshInstances, nodes } = subject.model;
  const rows = meshes.slice(0, MAX_ROWS).map(({ name }, position) => {
    const placed = meshInstances.filter(({ mesh }) => mesh === position);
    // Artists name their objects, and leave the meshes in them called Cube.003.
    const holder = nodes.names[placed[0]?.node];
    const hidden = placed.some((meshInstance) => meshInstance.hidden);
    return itemRow(subject, "mesh", name, hidden, holder === name ? "" : holder);
  });
  return [hint(words.meshHint), h("ul", {}, ...rows)];
}

export function materialPanel({ library, model: { materials } }: Subject): Child[] {
  const row = (material: string | undefined, hex: string): Description => {
    const name = material ?? translate(words.allMaterials);
    const paint = (color: string): void =>
      library.edit(setting({ op: "material", material, color }));
    const label = translate(words.colorOf, { name });
    return h(
      "li.row",
      {},
      h("input", { type: "color", "aria-label": label, ...bound(hex, paint) }),
      name,
    );
  };
  const rows = materials
    .slice(0, MAX_ROWS)
    .map(({ name, baseColor }) => row(name, hexColorOf(baseColor)));
  const textures = materials.flatMap((material) =>
    TEXTURE_SLOTS.flatMap((slot) => material[slot] ?? []),
  );
  const isSharp = textures.length > 0 && textures.every(({ filter }) => filter === "nearest");
  const sharpen = (sharp: boolean): void =>
    library.edit(setting({ op: "texture", filter: sharp ? "nearest" : "linear" }));
  return [
    checkbox(words.pixelArt, isSharp, sharpen, textures.length === 0),
    hint(words.colorHint),
    h("ul", {}, ...(rows.length > 0 ? rows : [row(undefined, "#ffffff")])),
  ];
}

/** An edit in the patch's own words, which the manual explains. */
function editText({ op, ...rest }: Edit): Child[] {
  const values = Object.entries(rest).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return [h("b", {}, op), ` ${values.join(", ").slice(0, 200)}`];
}

export function editPanel({ library, edits }: Subject): Child[] {
  const rows = edits.map((edit, position) =>
    h(
      "li.row",
      {},
      h("code.grow", {}, `${position + 1}. `, ...editText(edit)),
      cross(translate(words.undoEdit, { number: `${position + 1}` }), () =>
        library.edit(drop(position), { mayBreakOthers: true }),
      ),
    ),
  );
  return [hint(words.editsHint), h("ol", {}, ...rows)];
}

export function warningPanel({ library, model: { warnings } }: Subject): Child[] {
  if (warnings.length === 0) return [hint(words.noWarnings)];
  return warnings.map((warning) => h("p.note", {}, library.host.errors.describe(warning)));
}
