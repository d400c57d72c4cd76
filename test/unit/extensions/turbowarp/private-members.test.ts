import { readdirSync, readFileSync } from "node:fs";
import typescript from "typescript";
import { expect, test } from "vitest";
import { EDITOR_FEATURES } from "../../../../extensions/turbowarp/editor/features.ts";
import { HOST_FEATURES } from "../../../../extensions/turbowarp/features.ts";

const ADAPTER = "extensions/turbowarp/";

const files = readdirSync("extensions", { recursive: true, encoding: "utf8" })
  .map((name) => `extensions/${name.replaceAll("\\", "/")}`)
  .filter((path) => /(?<!\.d)\.ts$/.test(path));

/** The names that follow a dot, stand in brackets or are taken by destructuring. */
function membersIn(text: string): string[] {
  const names = new Set<string>();
  const visit = (node: typescript.Node) => {
    if (typescript.isPropertyAccessExpression(node)) names.add(node.name.text);
    if (
      typescript.isElementAccessExpression(node) &&
      typescript.isStringLiteral(node.argumentExpression)
    )
      names.add(node.argumentExpression.text);
    if (typescript.isObjectBindingPattern(node))
      for (const { propertyName, name } of node.elements) names.add((propertyName ?? name).text);
    node.forEachChild(visit);
  };
  visit(typescript.createSourceFile("file.ts", text, typescript.ScriptTarget.Latest));
  return [...names].filter(Boolean);
}

const usesIn = (paths: string[], isWanted: (name: string) => boolean) =>
  paths.flatMap((path) =>
    membersIn(readFileSync(path, "utf8"))
      .filter(isWanted)
      .map((name) => `${path}: ${name}`),
  );

const listed = new Set(
  [...HOST_FEATURES, ...EDITOR_FEATURES]
    .flatMap(({ needs }) => Object.values(needs).flat())
    .flatMap((path) => path.split(".")),
);
/** Steps on the way to a private member, and words that our own objects use too. */
const ORDINARY =
  /^(blocks|buffer|clock|dirty|draw|exports|extensionManager|ioDevices|isPlaying|pen|running|scale|set|stack|status|stop|target|update)$/;
const PATCHING = /^(prototype|[gs]etPrototypeOf|startHats|getBlockly)$/;

const isPrivate = (name: string) =>
  name.startsWith("_") || PATCHING.test(name) || (listed.has(name) && !ORDINARY.test(name));

test("the search finds each way to reach a member", () => {
  const text = `a._b; const { sequencer: s, fine } = runtime; t["isKilled"]; X.prototype.y = 1;`;
  expect(membersIn(text).filter(isPrivate)).toEqual(["_b", "sequencer", "isKilled", "prototype"]);
});

test("only the adapter uses TurboWarp's private members", () => {
  expect(
    usesIn(
      files.filter((path) => !path.startsWith(ADAPTER)),
      isPrivate,
    ),
  ).toEqual([]);
});

test("the table lists each underscored member that the adapter uses", () => {
  const isUnlisted = (name: string) => name.startsWith("_") && !listed.has(name);
  expect(
    usesIn(
      files.filter((path) => path.startsWith(ADAPTER)),
      isUnlisted,
    ),
  ).toEqual([]);
});
