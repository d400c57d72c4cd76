import { readdir } from "node:fs/promises";
import { dirname, join, posix, relative } from "node:path";
import { folderAsset } from "../../assets/io/folder-asset.ts";
import { PATCH_SUFFIX } from "../../assets/io/paths.ts";
import type { Problem } from "../../core/problem.ts";
import { endingOf, findByEnding } from "../../formats/file-type.ts";
import { MODEL_FORMATS, MODEL_ONLY_ENDINGS } from "../../formats/model-formats.ts";
import { isFile, readBytes, ReadScope, stampOf } from "../disk/read.ts";
import { warning } from "../problems.ts";
import { type Links, modelLinks, patchLinks } from "./links.ts";

const MAX_ENTRIES = 20_000;

export interface ServedFile {
  /** Where it really is. */
  readonly real: string;
  /** Set for a model. */
  readonly model?: { readonly hasPatch: boolean; readonly needs: readonly string[] };
}

/** Gives the real path of a plain file that may be served. */
type Locate = (path: string) => Promise<string | undefined>;

/** Links that hold for as long as the files that were read for them keep their stamps. */
interface Reading {
  readonly links: Links;
  readonly stamps: ReadonlyMap<string, string>;
}

async function isCurrent({ stamps }: Reading, locate: Locate): Promise<boolean> {
  for (const [path, stamp] of stamps) {
    const real = await locate(path);
    if (stamp !== (real ? await stampOf(real) : "")) return false;
  }
  return true;
}

/** The models in a folder and below it, and the files that they and their patches name. */
export class Catalog {
  private readonly read = new Map<string, Reading>();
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
      const scope = await ReadScope.of(dirname(join(this.folder, path)), this.allow).catch(
        () => undefined,
      );
      if (!scope) continue;
      const isModel =
        MODEL_ONLY_ENDINGS.includes(endingOf(path)) ||
        (await this.linksOf(path, "model", this.locator(path, scope)))?.fitsEnding;
      if (isModel) await this.addModel(path, scope, files);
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
        const mayBeModel = findByEnding(MODEL_FORMATS, path) && !path.endsWith(PATCH_SUFFIX);
        if (entry.isDirectory()) folders.push(`${path}/`);
        else if (entry.isFile() && mayBeModel) paths.push(path);
      }
    }
    return paths.sort();
  }

  private locator(model: string, scope: ReadScope): Locate {
    const home = join(this.folder, posix.dirname(model));
    return async (path) => {
      const real = await scope
        .locate(relative(home, join(this.folder, path)))
        .catch(() => undefined);
      // An address cannot lead above the served folder, whatever is allowed.
      return real && !path.startsWith("../") && (await isFile(real)) ? real : undefined;
    };
  }

  private async linksOf(
    path: string,
    kind: "model" | "patch",
    locate: Locate,
  ): Promise<Links | undefined> {
    const key = `${kind} ${path}`;
    const earlier = this.read.get(key);
    if (earlier && (await isCurrent(earlier, locate))) return earlier.links;
    const stamps = new Map<string, string>();
    const read = async (file: string): Promise<Uint8Array | undefined> => {
      const real = await locate(file);
      stamps.set(file, real ? await stampOf(real) : "");
      return real ? readBytes(real).catch(() => undefined) : undefined;
    };
    const asset = await folderAsset(path, read).catch(() => undefined);
    if (!asset) return undefined;
    const links = await (kind === "model" ? modelLinks : patchLinks)(asset);
    this.read.set(key, { links, stamps });
    return links;
  }

  private async addModel(
    first: string,
    scope: ReadScope,
    files: Map<string, ServedFile>,
  ): Promise<void> {
    const locate = this.locator(first, scope);
    const needs: string[] = [];
    const add = async (
      path: string,
      kind: "data" | "patch" | "model",
    ): Promise<Links | undefined> => {
      const isNew = !needs.includes(path);
      if (isNew) needs.push(path);
      const real = await locate(path);
      if (!real) return undefined;
      if (!files.has(path)) files.set(path, { real });
      const links = kind === "data" ? undefined : await this.linksOf(path, kind, locate);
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
