import { expect, test } from "vitest";
import { ArgumentReader } from "../../../../extensions/shared/argument-reader.ts";
import { number, text } from "../../../../extensions/shared/block.ts";

/** Resolves to an object that shows what it was given, and refuses names that start with "bad". */
const named = (of?: string) => ({
  ...text(),
  of,
  suggestions: () => [],
  resolve(context, name, target, owner, ownerText) {
    if (name.startsWith("bad")) throw new Error(name);
    return { context, name, target, owner, ownerText };
  },
});

test("a name is resolved with the context, the sprite and what it belongs to", () => {
  const reader = new ArgumentReader({ CLIP: named("NAME"), NAME: named(), X: number() }, "scope");
  const { CLIP, NAME, X } = reader.read({ CLIP: 1, NAME: "hero", X: 2 }, "cat");
  expect(NAME).toMatchObject({ context: "scope", name: "hero", target: "cat", owner: undefined });
  expect(CLIP).toMatchObject({ name: "1", owner: NAME, ownerText: "hero" });
  expect(X).toBe(2);
});

test("a name that was not saved is empty", () => {
  expect(new ArgumentReader({ NAME: named() }, null).read({}, undefined).NAME.name).toBe("");
});

test("a bad number is reported first, then names in order, then those that belong to another", () => {
  const declared = { NODE: named("NAME"), NAME: named(), OTHER: named(), X: number() };
  const reader = new ArgumentReader(declared, null);
  const saved = { NODE: "bad node", NAME: "bad actor", OTHER: "bad other", X: Infinity };
  const read = (mended) => () => reader.read(Object.assign(saved, mended), undefined);
  expect(read({})).toThrow("unusable-number");
  expect(read({ X: 0 })).toThrow("bad actor");
  expect(read({ NAME: "hero" })).toThrow("bad other");
  expect(read({ OTHER: "hero" })).toThrow("bad node");
});

test("the object is reused, and holds nothing once it is released", () => {
  const reader = new ArgumentReader({ NAME: named(), CLIP: named("NAME") }, null);
  const first = reader.read({ NAME: "a", CLIP: "b" }, undefined);
  expect(reader.read({ NAME: "c", CLIP: "d" }, undefined)).toBe(first);
  reader.release();
  expect(first).toEqual({ NAME: "", CLIP: "" });
});

test("an argument cannot belong to one that the block lacks", () => {
  expect(() => new ArgumentReader({ NAME: named(), CLIP: named("MODEL") }, null)).toThrow("MODEL");
});
