import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { blocksOf } from "../../../../extensions/shared/block.ts";
import { findCatalogues, sourcesIn } from "../../../../tools/docs/catalogues.ts";
import { generatedFiles, PICTURES } from "../../../../tools/docs/generated-files.ts";
import { extensionFolders, loadPalette } from "../../../../tools/sb3/extensions.ts";

test.each(extensionFolders())(
  "each block of %s has help: a plain sentence in both languages",
  async (folder) => {
    const without = blocksOf(await loadPalette(folder)).filter(
      ({ help }) => !/^[A-Z][^[\]*<]+\.$/.test(help.en) || !/^[^[\]*<]+。$/.test(help.zh),
    );
    expect(without.map(({ opcode }) => opcode)).toEqual([]);
  },
);

test("the generated files are current: if not, run `npm run docs`", async () => {
  const files = await generatedFiles();
  const stale = [...files]
    .filter(([path, text]) => !existsSync(path) || readFileSync(path, "utf8") !== text)
    .map(([path]) => path);
  const leftOver = readdirSync(PICTURES).filter((name) => !files.has(`${PICTURES}/${name}`));
  expect({ stale, leftOver }).toEqual({ stale: [], leftOver: [] });
  // That is the class of a block that the scratchblocks package did not know.
  expect([...files].filter(([, text]) => text.includes('"obsolete')).map(([path]) => path)).toEqual(
    [],
  );
});

const VERBS =
  "add|animate|apply|change|check|choose|compare|convert|copy|correct|create|declare|delete|download|drop|export|fill|give|import|join|let|load|look|make|name|open|paint|parent|please|put|remove|rename|replace|run|save|scale|shrink|simplify|split|stop|store|switch|triangulate|turn|unpack|unzip|update|use|write|keep|you can";
/** An instruction, the choices that would work, or the rule that was broken. */
const ADVICE = new RegExp(
  `[.,:] (${VERBS})\\b|(has|are|loaded|saved): \\{(names|choices)|\\bmust\\b|can only|needs (a |\\{expected)|number from|start at 0|looks like`,
  "i",
);

/** Each statement that raises a failure. */
const raisings = ["src", "extensions"]
  .flatMap(sourcesIn)
  .flatMap((path) => readFileSync(path, "utf8").match(/\bfailure\("[^;]*;/g) ?? []);

/** Such a message goes on with the message of its cause, which has the advice. */
function alwaysHasCause(code: string) {
  const places = raisings.filter((text) => text.startsWith(`failure("${code}"`));
  return places.length > 0 && places.every((text) => text.includes(".because("));
}

test("each message says what to do", async () => {
  const messages = new Map(
    (await findCatalogues()).flatMap((each) => Object.entries(each.messages)),
  );
  const without = [...messages].filter(
    ([code, { en }]) => !ADVICE.test(en) && !alwaysHasCause(code),
  );
  expect(without.map(([code, { en }]) => `${code}: ${en}`)).toEqual([]);
});

// An extension may give its own advice after it.
test("a code has one meaning, which is its first sentence", async () => {
  const causes = (await findCatalogues())
    .flatMap(({ messages }) => Object.entries(messages))
    .map(([code, { en, zh }]) => [code, en.split(". ")[0] + zh.split("。")[0]] as const);
  const last = new Map(causes);
  expect(causes.filter(([code, cause]) => cause !== last.get(code))).toEqual([]);
});
