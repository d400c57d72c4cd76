import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

const IMPORT = /^import \{([^}]*)\} from "gl-matrix";$/m;

function directImports(names: string): string {
  return names
    .split(",")
    .map((name) => name.trim())
    .filter((name) => name && !name.startsWith("type "))
    .map(
      (name) =>
        `import * as ${name} from "gl-matrix/esm/${name.replace("glMatrix", "common")}.js";`,
    )
    .join("");
}

/**
 * esbuild keeps the whole of a namespace that an index passes on, such as gl-matrix's `mat4`.
 * From its own file, it takes only the functions that are used.
 */
export const glMatrixByFile: Plugin = {
  name: "gl-matrix by file",
  setup(build) {
    build.onLoad({ filter: /\.ts$/, namespace: "file" }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      const contents = source.replace(IMPORT, (_, names: string) => directImports(names));
      return { contents, loader: "ts" };
    });
  },
};
