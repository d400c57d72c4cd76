import { readdir, stat } from "node:fs/promises";
import { dirname, join, posix, relative } from "node:path";
import { linkedPath } from "../../assets/io/asset.ts";
import { PATCH_SUFFIX } from "../../assets/patch/parse-patch.ts";
import type { Problem } from "../../core/problem.ts";
import { isDataUrl } from "../../formats/data-url.ts";
import { isFlat } from "../../formats/flat/read-flat.ts";
import { jsonOf, listOf, recordOf, textsOf } from "../disk/file-json.ts";
import { isFile, readBytes, ReadScope } from "../disk/read.ts";
import { warning } from "../problems.ts";

const MAX_ENTRIES = 20_000;
const GLTF = /\.(glb|gltf|vrm)$/i;

/** What one file says about others. Paths are from the served folder, with "/". */
interface Links {
  readonly isFlat: boolean;
  /** Buffers and images, which lead no further. */
  readonly data: readonly string[];
  readonly patches: readonly string[];
  readonly models: readonly string[];
}

export interface ServedFile {
  /** Where it really is. */
  readonly real: string;
  /** Set for a model. */
  readonly model?: { readonly hasPatch: boolean; readonly needs: readonly string[] };
}

/** Changes whenever a file is written, replaced, made or deleted. */
export const stampOf = (path: string): Promise<string> =>
  stat(path).then(
    ({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs].join(),
    () => "",
  );

/** Read leniently, so that a model with a fault is still served and the project can report it. */
function linksIn(path: string, bytes: Uint8Array): Links {
  const json = jsonOf(bytes);
  const field = (list: unknown, key: string): string[] =>
    textsOf(listOf(list).map((item) => recordOf(item)[key]));
  const paths = (targets: string[]): string[] =>
    targets.map((target) => linkedPath(path, "path", target));
  const uris = [...field(json.buffers, "uri"), ...field(json.images, "uri")].filter(
    (uri) => !isDataUrl(uri),
  );
  return {
    isFlat: isFlat(json),
    data: [
      ...uris.map((uri) => linkedPath(path, "uri", uri)),
      ...paths(field(json.edits, "image")),
    ],
    patches: paths(textsOf(listOf(json.include))),
    models: paths(field(json.edits, "file")),
  };
}

/** The models in a folder and below it, and the files that they and their patches name. */
export class Catalog {
  private readonly read = new Map<string, { stamp: string; links: Links }>();
  private scanning?: Promise<Map<string, ServedFile>>;

  constructor(
    readonly folder: string,
    private readonly allow: string | undefined,
    private readonly warn: (problem: Problem) => void,
  ) {}

  /** All that may be served now, by path. Requests that come together share one look at the disk. */
  files(): Promise<Map<string, ServedFile>> {
    return (this.scanning ??= this.scan().finally(() => (this.scanning = undefined)));
  }

  private async scan(): Promise<Map<string, ServedFile>> {
    const files = new Map<string, ServedFile>();
    for (const path of await this.candidates()) {
      if (!GLTF.test(path) && !(await this.linksOf(path, join(this.folder, path)))?.isFlat)
        continue;
      const scope = await ReadScope.of(dirname(join(this.folder, path)), this.allow).catch(
        () => undefined,
      );
      if (scope) await this.addModel(path, scope, files);
    }
    return files;
  }

  /** Links, hidden folders and node_modules are passed over. */
  private async candidates(): Promise<string[]> {
    const paths: string[] = [];
    const folders = [""];
    let seen = 0;
    for (const folder of folders) {
      if (seen > MAX_ENTRIES) {
        this.warn(warning("too-many-files", { path: this.folder, limit: MAX_ENTRIES }));
        break;
      }
      const entries = await readdir(join(this.folder, folder), { withFileTypes: true }).catch(
        () => [],
      );
      seen += entries.length;
      for (const entry of entries.filter(
        ({ name }) => !name.startsWith(".") && name !== "node_modules",
      )) {
        const path = folder + entry.name;
        const mayBeFlat = /\.json$/i.test(path) && !path.endsWith(PATCH_SUFFIX);
        if (entry.isDirectory()) folders.push(`${path}/`);
        else if (entry.isFile() && (GLTF.test(path) || mayBeFlat)) paths.push(path);
      }
    }
    return paths.sort();
  }

  private async linksOf(path: string, real: string): Promise<Links | undefined> {
    const stamp = await stampOf(real);
    if (this.read.get(path)?.stamp !== stamp) {
      const bytes = await readBytes(real).catch(() => undefined);
      if (!bytes) return undefined;
      this.read.set(path, { stamp, links: linksIn(path, bytes) });
    }
    return this.read.get(path)!.links;
  }

  private async addModel(
    first: string,
    scope: ReadScope,
    files: Map<string, ServedFile>,
  ): Promise<void> {
    const home = join(this.folder, posix.dirname(first));
    const needs: string[] = [];
    const add = async (
      path: string,
      kind: "data" | "patch" | "model",
    ): Promise<Links | undefined> => {
      const isNew = !needs.includes(path);
      if (isNew) needs.push(path);
      // An address cannot lead above the served folder, whatever is allowed.
      const real = await scope
        .locate(relative(home, join(this.folder, path)))
        .catch(() => undefined);
      if (!real || path.startsWith("../") || !(await isFile(real))) return undefined;
      if (!files.has(path)) files.set(path, { real });
      const links = kind === "data" ? undefined : await this.linksOf(path, real);
      if (!isNew || !links) return links;
      for (const next of links.data) await add(next, "data");
      for (const next of links.patches) await add(next, "patch");
      for (const next of links.models) await add(next, "model");
      if (kind === "model") {
        const hasPatch = (await add(path + PATCH_SUFFIX, "patch")) !== undefined;
        files.set(path, { real, model: { hasPatch, needs } });
      }
      return links;
    };
    await add(first, "model");
    for (const path of scope.refused) this.warn(warning("outside-folder", { path }));
  }
}
