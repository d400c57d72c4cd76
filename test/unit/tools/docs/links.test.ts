import { existsSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { anchorOf } from "../../../../tools/docs/markdown.ts";
import { flatten, type Page, readPages } from "../../../../tools/docs/pages.ts";

const pages = await readPages();

const linksOf = ({ path, nodes }: Page) =>
  nodes
    .filter(({ url }) => url !== undefined && !/^[a-z]+:/.test(url))
    .map(({ url, position }) => {
      const [file, anchor] = decodeURI(url).split("#");
      const target = file ? posix.join(posix.dirname(path), file) : path;
      return { place: `${path}:${position.start.line} ${url}`, target, anchor };
    });

const anchorsOf = (path: string) =>
  (pages.find((page) => page.path === path)?.nodes ?? [])
    .filter(({ type }) => type === "heading")
    .map((heading) =>
      anchorOf(flatten(heading).reduce((text, { value }) => text + (value ?? ""), "")),
    );

test("the pages of each reader's folder are found, and none lies outside them", () => {
  const folders = new Set(pages.map(({ path }) => posix.dirname(path)));
  expect([...folders]).toEqual([
    ".",
    "docs/develop",
    "docs/formats",
    "docs/guide",
    "docs/reference",
  ]);
});

test("every relative link leads to a file, and to a heading if it names one", () => {
  const links = pages.flatMap(linksOf);
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(broken.map(({ place }) => place)).toEqual([]);
});

test.each(["README.md", "README.zh-CN.md"])("%s leads to every page", (readme) => {
  const inOneLanguage = (path: string) => path.replace(".zh-CN", "");
  const linked = linksOf(pages.find(({ path }) => path === readme)).map(({ target }) =>
    inOneLanguage(target),
  );
  expect(
    pages.map(({ path }) => path).filter((path) => !linked.includes(inOneLanguage(path))),
  ).toEqual([]);
});

test.each(pages.map(({ path }) => path).filter((path) => path.includes(".zh-CN")))(
  "%s has as many sections as its English twin",
  (path) => expect(anchorsOf(path).length).toBe(anchorsOf(path.replace(".zh-CN", "")).length),
);
