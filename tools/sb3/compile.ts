// A project's readable source to an .sb3. docs/develop/sample-projects.md describes the source.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { packProject } from "../../src/assets/project/pack-project.ts";
import { sandboxNotice } from "../../src/assets/project/sandbox-notice.ts";
import { TRUSTED_PORT } from "../../src/cli/server.ts";
import { DIST } from "../build/paths.ts";
import { costumesOf, type Files, storeAssets } from "./assets.ts";
import { BlockWriter } from "./blocks.ts";
import { CORE_BLOCKS } from "./core-blocks.ts";
import { loadVocabulary, SIMPLE3D } from "./extensions.ts";
import { layOut } from "./layout.ts";
import { type Paragraph, parseScripts } from "./lines.ts";
import { Matcher, type NameTest } from "./matcher.ts";
import { type DataKind, Scope } from "./scope.ts";
import { monitorsOf, settingsComment } from "./settings.ts";
import { SIMPLE3D_URL } from "./simple3d-blocks.ts";
import {
  dataUrl,
  type ProjectSource,
  type Scripts,
  type SpriteSource,
  type TargetSource,
} from "./source.ts";

export interface CompileOptions {
  /**
   * True puts our extensions from dist/ into the project, so that it works alone. Otherwise it
   * names their URLs under `npm start`. Either way, an extension that is already loaded wins.
   */
  readonly embed?: boolean;
}

async function readScripts(owner: string, scripts: Scripts = []): Promise<Paragraph[]> {
  const read = async (source: URL | string): Promise<Paragraph[]> =>
    typeof source === "string"
      ? parseScripts(source, owner)
      : parseScripts(await readFile(source, "utf8"), relative(".", fileURLToPath(source)));
  return (await Promise.all([scripts].flat().map(read))).flat();
}

function nameTest(project: ProjectSource, target: TargetSource): NameTest {
  const fixed: Record<string, readonly { name: string }[] | undefined> = {
    sprite: project.sprites,
    costume: costumesOf(target),
    backdrop: costumesOf(project.stage ?? {}),
    sound: target.sounds ?? [],
    "declared variable": [project, ...project.sprites].flatMap(({ variables = {} }) =>
      Object.keys(variables).map((name) => ({ name })),
    ),
  };
  return (kind, name) => fixed[kind]?.some((each) => each.name === name) ?? true;
}

function savedData({ own }: Scope): object {
  const entries = (kind: DataKind): object =>
    Object.fromEntries([...own[kind]].map(([name, { id, value }]) => [id, [name, value]]));
  const broadcasts = Object.fromEntries([...own.broadcast].map(([name, { id }]) => [id, name]));
  return { variables: entries("variable"), lists: entries("list"), broadcasts };
}

function savedPlace(sprite: SpriteSource): object {
  const { x = 0, y = 0, size = 100, direction = 90, visible = true } = sprite;
  return { x, y, size, direction, visible, draggable: false, rotationStyle: "all around" };
}

async function urlOf(extension: string, { embed }: CompileOptions): Promise<string> {
  if (extension === SIMPLE3D) return SIMPLE3D_URL;
  if (!embed) return `http://localhost:${TRUSTED_PORT}/${extension}.js`;
  return dataUrl(await readFile(join(DIST, `${extension}.js`)), "text/javascript");
}

/**
 * Starts every id in a project. The editor deletes the last project's blocks by id, a moment after
 * the next has opened, so two projects must share none.
 */
function tagOf(texts: readonly Paragraph[][]): string {
  const content = JSON.stringify(texts, (key, value: unknown) => (key === "file" ? "" : value));
  return `${createHash("md5").update(content).digest("hex").slice(0, 4)}-`;
}

export async function compileProject(
  project: ProjectSource,
  options: CompileOptions = {},
): Promise<Uint8Array> {
  const { extensions = ["rig3d"], stage = {}, sprites, extensionStorage } = project;
  const vocabularies = await Promise.all(extensions.map(loadVocabulary));
  const matcher = new Matcher([...CORE_BLOCKS, ...vocabularies.flatMap(({ blocks }) => blocks)]);
  const sources = [{ ...stage, name: "Stage" }, ...sprites];
  const texts = await Promise.all(sources.map(({ name, scripts }) => readScripts(name, scripts)));
  const tag = tagOf(texts);
  const globals = new Scope(`${tag}stage`, project);
  const settings = settingsComment(project);

  const targets = [];
  for (const [at, source] of sources.entries()) {
    const isStage = at === 0;
    const prefix = tag + (isStage ? "stage" : `sprite${at}`);
    const scope = isStage ? globals : new Scope(prefix, source, globals);
    const paragraphs = texts[at];
    const scripts = paragraphs.filter((paragraph) => typeof paragraph !== "string");
    if (isStage && settings) paragraphs.push(settings);
    const writer = new BlockWriter(prefix, matcher, scope, nameTest(project, source), scripts);
    targets.push({ source, isStage, prefix, scope, paragraphs, writer });
  }
  for (const { writer } of targets) writer.declareData();
  for (const { writer } of targets) writer.write();

  const opcodes = targets.flatMap(({ writer }) =>
    Object.values(writer.blocks).map((b) => b.opcode),
  );
  const extensionURLs: Record<string, string> = {};
  for (const [at, { id }] of vocabularies.entries()) {
    if (!opcodes.some((opcode) => opcode.startsWith(`${id}_`))) continue;
    extensionURLs[id] = await urlOf(extensions[at], options);
  }

  const files: Files = {};
  const json = {
    targets: targets.map(({ source, isStage, prefix, scope, paragraphs, writer }, layerOrder) => ({
      isStage,
      name: source.name,
      ...savedData(scope),
      comments: layOut(paragraphs, writer, prefix),
      blocks: writer.blocks,
      ...storeAssets(source, files),
      layerOrder,
      ...(!isStage && savedPlace(source)),
    })),
    monitors: monitorsOf(globals, project.monitors),
    extensionURLs,
    extensionStorage,
  };
  if (!project.sandboxNotice) return packProject(json, files);
  const notice = sandboxNotice(vocabularies[0].id, targets.length);
  return packProject(
    { ...json, targets: [...json.targets, notice.target] },
    { ...files, ...notice.files },
  );
}

/** A project of one sprite, "Sprite1", with these scripts. */
export const compileScripts = (
  scripts: Scripts,
  more: Partial<ProjectSource> = {},
  options?: CompileOptions,
): Promise<Uint8Array> =>
  compileProject(
    { ...more, sprites: [{ name: "Sprite1", scripts }, ...(more.sprites ?? [])] },
    options,
  );
