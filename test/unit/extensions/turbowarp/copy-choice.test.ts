import { expect, test } from "vitest";
import { CopyChoice } from "../../../../extensions/turbowarp/registration/copy-choice.ts";

const SERVED = { url: "http://localhost:8000/rig3d.js", version: "2.0.0" };
const FILE = { url: "data:text/javascript,2", version: "2.0.0" };

test("a project that carries its extension goes on doing so in a tab that has it from a server", () => {
  const choice = new CopyChoice("2.0.0", SERVED);
  expect([choice.projectOpened(FILE), choice.saved]).toEqual([undefined, FILE]);
  choice.projectClosed();
  expect(choice.saved).toEqual(SERVED);
});

test("an upgrade to a served copy says so, and adding the file puts it inside", () => {
  const choice = new CopyChoice("2.0.0", SERVED);
  expect(choice.projectOpened({ url: "data:text/javascript,1", version: "1.0.0" })).toBe("linked");
  expect([choice.copyAdded(FILE), choice.saved]).toEqual(["embedded", FILE]);
  expect([choice.copyAdded(SERVED), choice.saved]).toEqual(["same", FILE]);
});
