import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { ROOT } from "./paths.ts";

const PACKAGE_IN_PATH = /.*(?:node_modules\/|^embed:(?=.*\?deflated$))((?:@[^/]+\/)?[^/]+)\//;

async function noticeFor(name: string): Promise<string> {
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
    .flatMap(([path]) => PACKAGE_IN_PATH.exec(path)?.[1] ?? []);
  const notices = await Promise.all([...new Set(packages)].sort().map(noticeFor));
  if (notices.length === 0) return "";
  return ["This file includes these libraries.", ...notices]
    .join("\n\n")
    .replace(/©/g, "(c)")
    .replace(/[“”]/g, '"')
    .replace(/[^\n -~]/g, "?")
    .replace(/^/gm, "// ");
}
