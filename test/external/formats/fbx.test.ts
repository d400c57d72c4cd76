import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SHARED_MODELS } from "../../../tools/harness/folders.ts";
import { describeUnless } from "../../support/skips.ts";
import { triangleCount } from "../../unit/formats/fbx/posed.ts";
import { read } from "../../unit/formats/reading.ts";
import { type Answer, worstError } from "./ufbx-answers.ts";

const FOLDER = join(SHARED_MODELS, "../fbx");
const ANSWERS = join(FOLDER, "expected.json");
const isThere = existsSync(ANSWERS);
const answers: Record<string, Answer> = isThere ? JSON.parse(readFileSync(ANSWERS, "utf8")) : {};

describeUnless(!isThere && `there are no FBX files in ${FOLDER}.`)("real FBX files", () => {
  test("are listed", () => expect(Object.keys(answers).length).toBeGreaterThan(0));

  test.for(Object.entries(answers))("%s agrees with ufbx", async ([name, answer]) => {
    const model = await read(readFileSync(join(FOLDER, name)));
    expect(triangleCount(model)).toBe(answer.triangles);
    for (const { name, duration } of answer.clips) {
      const clip = model.clips.find(({ fileName }) => fileName === name);
      expect(clip, name).toMatchObject({ start: 0, end: expect.closeTo(duration, 4) });
    }
    expect(worstError(model, answer)).toBeLessThan(0.005);
  });
});
