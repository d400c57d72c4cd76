// TurboWarp's real VM in Chromium, driven from a test.
//
//   const stage = await openStage({ width: 160, height: 120, simple3D: true });
//   await stage.run("loadModel", { SOURCE: stage.modelUrl(sharedModel("Fox")), NAME: "fox" });
//   await stage.run("draw", { NAME: "fox" });
//   await stage.step();
//   await stage.save("fox"); // test-results/fox.png
//   expect(stage.errors).toEqual([]);
//
// Nothing runs between calls. The page has the globals `vm` and `stage` (see stage-page.ts), for
// loops that should not cross to Node. `stage.engine`, here and there, is the one way to Rig3D's
// own state. Stages close when their test file ends; outside vitest,
// call `closeBrowser`.
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { strToU8, zipSync } from "fflate";
import type { JSHandle, Page } from "playwright-core";
import type { Engine } from "../../extensions/rig3d/engine.ts";
import {
  contentTypeOf,
  type Route,
  type RunningServer,
  startServer,
} from "../../src/cli/server.ts";
import { embedForEsbuild } from "../build/embed.ts";
import { DIST, ROOT } from "../build/paths.ts";
import { closeWithBrowser, openPage, type PageOptions, type WatchedPage } from "./browser.ts";
import { SHARED_MODELS } from "./folders.ts";
import { type Picture, savePicture } from "./pixels.ts";
import { SIMPLE3D_URL } from "./simple3d.ts";
import type { BlockArguments, PageSettings } from "./stage-page.ts";

export { closeBrowser } from "./browser.ts";

export interface StageOptions extends PageOptions {
  /** Files in dist/, without ".js". The default is rig3d alone. */
  extensions?: readonly string[];
  /** Loads the real Simple3D first. Put such tests in `describeWithSimple3D`. */
  simple3D?: boolean;
  /** False uses the interpreter. */
  compiled?: boolean;
  /** Each step takes exactly one frame of `performance.now()` and of the VM's timers. */
  steppedClock?: boolean;
  sandboxed?: boolean;
  /** Red, green and blue from 0 to 1, behind everything. The default is white. */
  background?: [number, number, number];
  /** More to serve, by path: see `serve`. */
  files?: Record<string, Served>;
}

type Served = Uint8Array | string | Route;
type Reported = string | number | boolean;

/** A module's functions, called across to the page. */
export type Remote<Module> = {
  [Name in keyof Module]: Module[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export const SCAFFOLDING = dirname(
  createRequire(import.meta.url).resolve("@turbowarp/scaffolding"),
);

export const HTML = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<body style="margin: 0"><div id="stage" style="position: absolute; inset: 0"></div>
<script src="/scaffolding/scaffolding-min.js"></script>`;

/** A blank stage and one blank sprite, "Sprite1". */
function emptyProject(): Uint8Array {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>';
  const assetId = createHash("md5").update(svg).digest("hex");
  const costumes = [{ name: "blank", assetId, md5ext: `${assetId}.svg`, dataFormat: "svg" }];
  const targets = ["Stage", "Sprite1"].map((name, position) => {
    return { isStage: position === 0, name, variables: {}, blocks: {}, costumes, sounds: [] };
  });
  return zipSync({
    "project.json": strToU8(JSON.stringify({ targets, meta: { semver: "3.0.0" } })),
    [`${assetId}.svg`]: strToU8(svg),
  });
}

const bundles = new Map<string, Promise<string>>();

/** A TypeScript file as one module for a page. */
export function bundle(path: string): Promise<string> {
  if (!bundles.has(path)) {
    const built = build({
      entryPoints: [path],
      bundle: true,
      write: false,
      format: "esm",
      external: ["fs", "path", "node:*"],
      plugins: [embedForEsbuild],
    }).then(({ outputFiles }) => outputFiles[0].text);
    bundles.set(path, built);
  }
  return bundles.get(path)!;
}

export class Stage {
  readonly page: Page;
  /** Uncaught exceptions, compiler errors and `console.error` lines. */
  readonly errors: string[];
  readonly warnings: string[];
  readonly outsideRequests: string[];

  constructor(
    watched: WatchedPage,
    private readonly server: RunningServer,
    private readonly routes: Map<string, Route>,
  ) {
    this.page = watched.page;
    this.errors = watched.errors;
    this.warnings = watched.warnings;
    this.outsideRequests = watched.outsideRequests;
  }

  /** Serves bytes or text, or answers by code (to fail or stall). Gives the URL. */
  serve(content: Served, path = `files/${this.routes.size}`): string {
    const route: Route = (_request, response) =>
      void response.writeHead(200, { "Content-Type": contentTypeOf(path) }).end(content);
    this.routes.set(`/${path}`, typeof content === "function" ? content : route);
    return this.url(path);
  }

  /** dist/ is served at "dist/". */
  url(path: string): string {
    return this.server.url + path.split("/").map(encodeURIComponent).join("/");
  }

  modelUrl({ name, main }: { name: string; main: string }): string {
    return this.url(`models/${name}/${main}`);
  }

  async loadExtension(url: string): Promise<void> {
    // The VM waits for ever for an extension that throws before it registers.
    await this.page.evaluate(
      (url) =>
        new Promise((resolve, reject) => {
          addEventListener("error", (event) => reject(event.error ?? event.message), {
            once: true,
          });
          stage.vm.extensionManager.loadExtensionURL(url).then(resolve, reject);
        }),
      url,
    );
  }

  /** Runs a block and waits for its result. Rig3D's opcodes need no prefix. */
  run(opcode: string, args: BlockArguments = {}, sprite?: string): Promise<Reported> {
    return this.page.evaluate(
      ({ opcode, args, sprite }) => stage.run(opcode, args, stage.target(sprite)),
      { opcode, args, sprite },
    );
  }

  /** Runs blocks in order, in one trip to the page. */
  runAll(calls: readonly (readonly [string, BlockArguments?])[]): Promise<Reported[]> {
    return this.page.evaluate(async (calls) => {
      const results = [];
      for (const [opcode, args] of calls) results.push(await stage.run(opcode, args));
      return results;
    }, calls);
  }

  engineHandle(): Promise<JSHandle<Engine>> {
    return this.page.evaluateHandle(() => stage.engine);
  }

  /** Calls `use` with Rig3D's engine. It runs in the page, so it can use nothing from outside. */
  async engine<Result, Given = undefined>(
    use: (engine: Engine, given: Given) => Result | Promise<Result>,
    given?: Given,
  ): Promise<Result> {
    return (await this.engineHandle()).evaluate<Result, unknown>(use as never, given);
  }

  /** Opens an .sb3, or else an empty project. */
  loadProject(sb3: Uint8Array = emptyProject()): Promise<void> {
    return this.page.evaluate((url) => stage.loadProject(url), this.serve(sb3, "project.sb3"));
  }

  saveProject(): Promise<Uint8Array> {
    return this.page.evaluate(() => stage.vm.saveProjectSb3("uint8array"));
  }

  greenFlag(): Promise<void> {
    return this.page.evaluate(() => stage.vm.greenFlag());
  }

  stop(): Promise<void> {
    return this.page.evaluate(() => stage.vm.stopAll());
  }

  /** After each step, waits for blocks such as `loadModel`, unless `settle` is false. */
  step(frames = 1, { settle = true } = {}): Promise<void> {
    return this.page.evaluate(({ frames, settle }) => stage.step(frames, settle), {
      frames,
      settle,
    });
  }

  /** Starts or ends the VM's own frame loop. */
  freeRun(running: boolean): Promise<void> {
    return this.page.evaluate((on) => (on ? stage.vm.start() : stage.vm.quit()), running);
  }

  /** A variable's value, or a list's items. */
  variable(name: string, sprite?: string): Promise<Reported | Reported[]> {
    return this.page.evaluate(({ name, sprite }) => stage.variable(name, sprite).value, {
      name,
      sprite,
    });
  }

  setVariable(name: string, value: Reported | Reported[], sprite?: string): Promise<void> {
    return this.page.evaluate(
      ({ name, value, sprite }) => void (stage.variable(name, sprite).value = value),
      { name, value, sprite },
    );
  }

  /** What the stage shows. Like TurboWarp, this redraws only if something asked for it. */
  pixels(): Promise<Picture> {
    return this.page.evaluate(() => stage.pixels());
  }

  /** Writes test-results/NAME.png. */
  async save(name: string): Promise<Picture> {
    const picture = await this.pixels();
    await savePicture(name, picture);
    return picture;
  }

  /**
   * Bundles a TypeScript file (a URL, or a path from the repository's root) into the page, and
   * gives its exported functions. `globalName` also puts the module on `window`.
   */
  async module<Module>(file: string | URL, globalName?: string): Promise<Remote<Module>> {
    const path = file instanceof URL ? fileURLToPath(file) : resolve(ROOT, file);
    const url = this.serve(await bundle(path), `modules/${this.routes.size}.js`);
    // As text, because vitest rewrites import() in functions.
    const handle = await this.page.evaluateHandle(`import(${JSON.stringify(url)})`);
    const names = await handle.evaluate((module: object, name) => {
      if (name) Object.assign(window, { [name]: module });
      return Object.keys(module);
    }, globalName);
    const remote = (name: string) => {
      return (...args: unknown[]) =>
        handle.evaluate(
          (module, { name, args }) =>
            (module as Record<string, (...args: unknown[]) => unknown>)[name](...args),
          { name, args },
        );
    };
    return Object.fromEntries(names.map((name) => [name, remote(name)])) as Remote<Module>;
  }

  async close(): Promise<void> {
    await this.page.context().close();
    await this.server.close();
  }
}

export async function openStage(options: StageOptions = {}): Promise<Stage> {
  const { width = 480, height = 360, locale = "en", extensions = ["rig3d"], files = {} } = options;
  const { compiled = true, steppedClock = false, sandboxed = false, background } = options;
  const routes = new Map<string, Route>();
  const mounts = { "/dist/": DIST, "/models/": SHARED_MODELS, "/scaffolding/": SCAFFOLDING };
  const server = await startServer({ port: 0, mounts, routes });
  closeWithBrowser(server.close);

  const opened = new Stage(await openPage(options), server, routes);
  for (const [path, content] of Object.entries(files)) opened.serve(content, path);
  await opened.page.goto(opened.serve(HTML, "index.html"));
  await opened.module("tools/harness/stage-page.ts", "stagePage");
  const settings = { width, height, locale, compiled, steppedClock, sandboxed, background };
  await opened.page.evaluate(
    `window.stage = new stagePage.PageStage(${JSON.stringify(settings satisfies PageSettings)});
     void (window.vm = stage.vm);`,
  );
  await opened.loadProject();
  if (options.simple3D) await opened.loadExtension(SIMPLE3D_URL);
  for (const name of extensions) await opened.loadExtension(opened.url(`dist/${name}.js`));
  return opened;
}
