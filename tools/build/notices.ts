import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { ROOT } from "./paths.ts";

const PACKAGE_IN_PATH = /.*(?:node_modules\/|^embed:(?=.*\?compressed$))((?:@[^/]+\/)?[^/]+)\//;

/** three.js only passes these files on, and none of its own code is in a bundle. */
const BASIS_FILE = /^embed:three\/addons\/libs\/basis\//;
const BASIS = "Basis Universal";
const BASIS_NOTICE = `${BASIS} transcoder (Apache-2.0), as three.js ships it
Copyright (c) 2016-2026 Binomial LLC. "Basis Universal" is a trademark of Binomial LLC. The licence is at https://spdx.org/licenses/Apache-2.0.html
It includes the Zstandard decoder (BSD-3-Clause). Copyright (c) Meta Platforms, Inc. and affiliates. The licence is at https://github.com/facebook/zstd/blob/dev/LICENSE`;

async function noticeFor(name: string): Promise<string> {
  if (name === BASIS) return BASIS_NOTICE;
  const folder = join(ROOT, "node_modules", name);
  const manifest = await readFile(join(folder, "package.json"), "utf8");
  const { version, license, author } = JSON.parse(manifest) as Record<string, string>;
  const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file
    ? await readFile(join(folder, file), "utf8")
    : `Copyright ${author}. The licence is at https://spdx.org/licenses/${license}.html`;
  const paragraphs = text.trim().split(/\s*\n\s*\n\s*/);
  return [
    `${name} ${version} (${license})`,
    ...paragraphs.map((each) => each.replace(/\s+/g, " ")),
  ].join("\n");
}

/** The licences of the libraries that have code in a bundle, as `//` comments in plain ASCII. */
export async function licenceNotices({ outputs }: Metafile): Promise<string> {
  const packages = Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => (BASIS_FILE.test(path) ? BASIS : (PACKAGE_IN_PATH.exec(path)?.[1] ?? [])));
  const notices = await Promise.all([...new Set(packages)].sort().map(noticeFor));
  if (notices.length === 0) return "";
  return ["This file includes these libraries.", ...notices]
    .join("\n\n")
    .replace(/©/g, "(c)")
    .replace(/[“”]/g, '"')
    .replace(/[^\n -~]/g, "?")
    .replace(/^/gm, "// ");
}
