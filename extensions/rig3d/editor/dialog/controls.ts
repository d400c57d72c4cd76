import type { Wording } from "../../../../src/core/wording.ts";
import { translate } from "../../../shared/translate.ts";
import { type Child, type Description, h } from "./view.ts";
import { words } from "./words.ts";

export const button = (text: Wording, onclick: () => unknown, style = ""): Description =>
  h(`button.${style}`, { type: "button", onclick }, translate(text));

/**
 * A button that shows only a cross. A double click counts once, or it would remove the next row
 * too.
 */
export function cross(label: string, pressed: () => unknown): Description {
  const onclick = ({ detail }: MouseEvent): unknown => detail > 1 || pressed();
  return h("button.cross", { type: "button", title: label, "aria-label": label, onclick }, "✕");
}

export const labelled = (label: Wording, control: Child): Description =>
  h("label.field", {}, h("span", {}, translate(label)), control);

/** Properties for a control that reports each finished change. */
export const bound = (value: unknown, changed: (value: string) => unknown): object => ({
  value: String(value ?? ""),
  onchange: ({ target }: Event) => changed((target as HTMLInputElement).value),
});

export const checkbox = (
  label: Wording,
  checked: boolean,
  changed: (checked: boolean) => unknown,
  disabled = false,
): Description =>
  h(
    "label.check",
    {},
    h("input", { type: "checkbox", checked, disabled, onchange: () => changed(!checked) }),
    translate(label),
  );

export const nameField = (): Description =>
  labelled(words.name, h("input", { name: "name", required: true }));

export const numberInput = (properties: object): Description =>
  h("input", { type: "number", step: "any", ...properties });

/** An option is a name, or a value with its label. */
export function select(
  options: readonly (string | readonly [string, Wording])[],
  properties: object,
): Description {
  const items = options.map((option) =>
    typeof option === "string"
      ? h("option", { value: option }, option)
      : h("option", { value: option[0] }, translate(option[1])),
  );
  return h("select", { ...properties }, ...items);
}

/** A row of fields with one button. `submit` gets their values by name. */
export function form(
  action: Wording,
  submit: (values: Record<string, string>) => unknown,
  ...fields: Child[]
): Description {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    const values: Record<string, string> = {};
    new FormData(event.target as HTMLFormElement).forEach((value, name) => {
      values[name] = String(value);
    });
    submit(values);
  };
  return h("form.row", { onsubmit }, ...fields, h("button", {}, translate(action)));
}

export const hint = (text: Wording): Description => h("p.hint", {}, translate(text));

export const shortNumber = (value: number): string => String(Number(value.toPrecision(3)));

export const inSeconds = (time: number): string =>
  translate(words.seconds, { seconds: shortNumber(time) });

export const byteCount = (bytes: number): string =>
  bytes < 999_500 ? `${shortNumber(bytes / 1e3)} kB` : `${shortNumber(bytes / 1e6)} MB`;
