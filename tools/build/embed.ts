import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Plugin } from "esbuild";
import { deflateSync } from "fflate";
import { kernelsModule } from "./kernels.ts";

const DEFLATED = /\?deflated$/;

/** The module for `import text from "some-package/file?deflated"`: the file, deflated, as base64. */
async function deflatedModule(specifier: string): Promise<string> {
  const path = createRequire(import.meta.url).resolve(specifier.replace(DEFLATED, ""));
  const deflated = deflateSync(await readFile(path), { level: 9 });
  return `export default "${Buffer.from(deflated).toString("base64")}";`;
}

/** Imports that are made at build time, by a pattern that matches them. */
const GENERATED: [RegExp, (specifier: string) => Promise<string>][] = [
  [DEFLATED, deflatedModule],
  [/^rig3d:simd-kernels$/, kernelsModule],
];

export const embedForEsbuild: Plugin = {
  name: "embed",
  setup(build) {
    for (const [filter, generate] of GENERATED) {
      build.onResolve({ filter }, ({ path }) => ({ path, namespace: "embed" }));
      build.onLoad({ filter, namespace: "embed" }, async ({ path }) => ({
        contents: await generate(path),
      }));
    }
  },
};

const VIRTUAL = "\0embed:";
const generatorFor = (specifier: string): (typeof GENERATED)[number][1] | undefined =>
  GENERATED.find(([filter]) => filter.test(specifier))?.[1];

export const embedForVitest = {
  name: "embed",
  enforce: "pre" as const,
  resolveId: (id: string): string | undefined =>
    generatorFor(id) && !id.startsWith(VIRTUAL) ? VIRTUAL + encodeURIComponent(id) : undefined,
  load(id: string): Promise<string> | undefined {
    if (!id.startsWith(VIRTUAL)) return undefined;
    const specifier = decodeURIComponent(id.slice(VIRTUAL.length));
    return generatorFor(specifier)?.(specifier);
  },
};
