// npm run bench: opens the benchmark's page in Chromium, with WebGL's draw calls stubbed.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { Argument, program } from "commander";
import { contentTypeOf, type Route, startServer } from "../src/cli/server.ts";
import { build } from "../tools/build/index.ts";
import { DIST } from "../tools/build/paths.ts";
import { launchChromium } from "../tools/harness/chromium.ts";
import { SHARED_MODELS } from "../tools/harness/folders.ts";
import { cacheSimple3D, hasSimple3D, simple3DPath } from "../tools/harness/simple3d.ts";
import { measureEngineLoop } from "./engine-loop.ts";
import { longClips } from "./node/long-clips.ts";
import { springs } from "./node/springs.ts";
import { measurePacing } from "./pacing.ts";
import type { Plan } from "./page/plan.ts";
import { suites } from "./page/suites.ts";
import { profile } from "./profile.ts";
import { sizedModel } from "./sized-model.ts";
import { KIT } from "./trials/kit-level.ts";

const KIT_FOLDER = join(SHARED_MODELS, "../assets/dungeon");

const CHARACTERS = {
  Fox: "Fox/Fox.glb",
  Knight: "KayKit-Knight/Knight.glb",
  Robot: "RobotExpressive/RobotExpressive.glb",
  Dragon: "Mesh2Motion-Dragon/dragon-animations.glb",
};

/** These run in Node, or open a page of their own. */
const OUTSIDE_PAGE: Record<string, (() => Promise<string>) | undefined> = {
  springs,
  longClips,
  engine: measureEngineLoop,
  pacing: measurePacing,
};
const SUITES = [...Object.keys(suites), "sizes", "adding", ...Object.keys(OUTSIDE_PAGE)];

program
  .name("npm run bench --")
  .addArgument(new Argument("[suites...]", "default: all").choices(SUITES))
  .option("--model <files...>", ".glb files to use as the characters")
  .option("--profile", "also list where the time goes; RIG3D_READABLE=1 keeps the names")
  .parse();
const options = program.opts<{ model?: string[]; profile?: boolean }>();

function characterFiles(): [name: string, path: string][] {
  if (options.model) return options.model.map((path) => [basename(path, ".glb"), path]);
  if (existsSync(SHARED_MODELS)) {
    return Object.entries(CHARACTERS).map(([name, path]) => [name, join(SHARED_MODELS, path)]);
  }
  console.warn(`${SHARED_MODELS} is missing, so the samples' characters stand in.`);
  return ["hero", "goblin"].map((name) => [name, join(DIST, "models", `${name}.glb`)]);
}

/** An isolated page gets a timer that is twenty times finer. */
function isolated(path: string): Route {
  return async (_request, response) => {
    response.writeHead(200, {
      "Content-Type": contentTypeOf(path),
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    });
    response.end(await readFile(path));
  };
}

await build(["bench", "models"]);
await cacheSimple3D().catch(() => console.warn("Simple3D is out of reach, so it is left out."));
const files = characterFiles();
const routes = new Map<string, Route>([
  ...["index.html", "trial.html"].map(
    (file) => [`/bench/${file}`, isolated(join(DIST, "bench", file))] as const,
  ),
  ...files.map(([, path], position) => [`/characters/${position}.glb`, isolated(path)] as const),
  ...KIT.map((name) => [`/kit/${name}.glb`, isolated(join(KIT_FOLDER, `${name}.glb`))] as const),
  ["/simple3D.js", isolated(simple3DPath())],
]);
const server = await startServer({ port: 0, mounts: { "/": DIST }, routes });
const plan: Plan = {
  characters: files.map(([name], position) => ({
    name,
    url: `${server.url}characters/${position}.glb`,
  })),
  stubDraws: true,
  kitUrl: existsSync(KIT_FOLDER) ? `${server.url}kit/` : undefined,
  simple3DUrl: hasSimple3D() ? `${server.url}simple3D.js` : undefined,
};

/** The suites that bring their own models. */
const GENERATED: Record<string, (() => Record<string, Promise<Uint8Array>>) | undefined> = {
  sizes: () => ({ Usual: sizedModel(1), Tenfold: sizedModel(10) }),
  adding: () => ({ Large: sizedModel(10, true) }),
};

async function planFor(suite: string): Promise<Plan> {
  const models = GENERATED[suite]?.();
  if (!models) return plan;
  const characters = [];
  for (const [name, model] of Object.entries(models)) {
    const bytes = await model;
    routes.set(`/${name}.glb`, (_request, response) => void response.end(bytes));
    characters.push({ name, url: `${server.url}${name}.glb` });
  }
  return { ...plan, characters };
}

const browser = await launchChromium(["--js-flags=--expose-gc", "--enable-precise-memory-info"]);
try {
  console.log(
    `\nChromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}. The GPU is left out unless a table says otherwise.\n`,
  );
  const page = await browser.newPage();
  await page.goto(`${server.url}bench/index.html`);
  const runSuites = async (): Promise<void> => {
    for (const name of program.args.length > 0 ? program.args : SUITES) {
      const inPage = `suites.${name}(${JSON.stringify(await planFor(name))})`;
      console.log(await (OUTSIDE_PAGE[name]?.() ?? page.evaluate(inPage)));
    }
  };
  if (options.profile) console.log(await profile(page, runSuites));
  else await runSuites();
} finally {
  await browser.close();
  await server.close();
}
