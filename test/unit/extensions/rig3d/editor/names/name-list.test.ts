// @vitest-environment jsdom
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { NameList } from "../../../../../../extensions/rig3d/editor/names/name-list.ts";
import { translatorFor } from "../../../../../../src/core/wording.ts";

const NAMES = ["Idle", "Slow_Walk", "Walking_A", "走路"];
let input, list, pick, editorsKeys;

beforeEach(() => {
  input = document.body.appendChild(document.createElement("input"));
  input.value = "Idle";
  input.addEventListener("keydown", (editorsKeys = vi.fn()));
  list = new NameList(input, (pick = vi.fn()), translatorFor("zh"));
  list.offer(NAMES, false);
});

afterEach(() => {
  list.close();
  input.remove();
  expect(document.body.children.length).toBe(0);
});

const texts = (selector = "[role=option]") =>
  [...document.querySelectorAll(selector)].map((each) => each.textContent);
const press = (key, more = {}) =>
  input.dispatchEvent(
    new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true, ...more }),
  );

function type(text, isComposing = false) {
  input.value = text;
  input.dispatchEvent(new InputEvent("input", { isComposing }));
}

test("the whole list shows at first, with the current name marked", () => {
  const many = Array.from({ length: 500 }, (_, index) => `bone ${index}`);
  list.offer([...many, "Idle"], false);
  expect(texts()).toEqual([...many, "Idle"]);
  expect(texts("[aria-current=true]")).toEqual(["Idle"]);
});

test.each([
  ["WALK", ["Walking_A", "Slow_Walk"]],
  ["walk slow", ["Slow_Walk"]],
  ["ｉｄ", ["Idle"]],
  ["路", ["走路"]],
  ["", NAMES],
  [".*", []],
])("typing %j filters it", (text, names) => {
  type(text);
  expect(texts()).toEqual(names);
});

test("arrow keys go round the list, and Enter picks", () => {
  press("ArrowUp");
  expect(texts("[aria-selected=true]")).toEqual(["走路"]);
  press("ArrowDown");
  press("ArrowDown");
  expect(document.getElementById(input.getAttribute("aria-activedescendant")).textContent).toBe(
    "Slow_Walk",
  );
  press("Enter");
  expect(pick.mock.calls).toEqual([["Slow_Walk"]]);
  expect(editorsKeys).not.toHaveBeenCalled();
});

test("Enter after typing, and Escape, are left to the editor", () => {
  type("Walk");
  press("Enter");
  press("Escape");
  expect([pick.mock.calls.length, editorsKeys.mock.calls.length]).toEqual([0, 2]);
});

test("an input method keeps its keys, and its pinyin does not empty the list", () => {
  press("Enter", { keyCode: 229 });
  type("zou'lu", true);
  press("ArrowDown", { isComposing: true });
  press("Enter", { isComposing: true });
  expect([texts(), texts("[aria-selected=true]"), pick.mock.calls]).toEqual([NAMES, [], []]);
  type("走", true);
  expect(texts()).toEqual(["走路"]);
  type("跑", true);
  input.dispatchEvent(new CompositionEvent("compositionend"));
  expect(texts("[role=option], [role=status]")).toEqual(["没有匹配的名称，将使用你输入的内容。"]);
});

test("a click picks without taking the focus, and a name is never markup", () => {
  const name = "<img src=x>";
  list.offer([name], false);
  const option = document.querySelector("[role=option]");
  expect(
    option.dispatchEvent(new MouseEvent("mousedown", { bubbles: true, cancelable: true })),
  ).toBe(false);
  option.click();
  expect([pick.mock.calls, texts(), document.querySelector("img")]).toEqual([
    [[name]],
    [name],
    null,
  ]);
});

test("names that arrive late obey the search, and a closed list takes no keys", () => {
  list.offer([], true);
  expect(texts("[role=status]")).toEqual(["正在读取模型…"]);
  type("idl");
  list.offer(NAMES, false);
  expect(texts("[role=option], [role=status]")).toEqual(["Idle"]);
  list.close();
  expect(press("ArrowDown")).toBe(true);
});
