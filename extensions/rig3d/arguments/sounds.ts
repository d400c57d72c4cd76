import { NameIndex } from "../../../src/core/names.ts";
import { text } from "../../shared/block.ts";
import type { NameInput } from "./name-input.ts";
import { failure } from "./problems.ts";

export const soundNamesOf = (target: VM.Target | undefined): string[] =>
  target?.getSounds().map(({ name }) => name) ?? [];

/** One of the running sprite's sounds, by name or by position. */
export const soundInput = (): NameInput<VM.Sound> => ({
  ...text("1"),
  takes: "sound",
  resolve(_scope, sound, target) {
    const names = soundNamesOf(target);
    const found = target?.getSounds()[new NameIndex(names).find(sound)];
    if (found) return found;
    throw names.length > 0 ? failure("no-such-sound", { sound, names }) : failure("no-sounds");
  },
  // They depend on the sprite, so the editor asks `soundNamesOf`.
  suggestions: () => [],
});
