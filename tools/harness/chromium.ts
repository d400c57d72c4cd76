import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

// The headless shell has no browser window to draw, and opens a page in a fifth of the time.
const COMMANDS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

const MAC_APPS = ["Chromium", "Google Chrome", "Microsoft Edge"];

const WINDOWS_PROGRAMS = [
  "Chromium/Application/chrome.exe",
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];

/** Real WebGL2 pixels with no GPU. */
const SOFTWARE_GL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

const LOOPBACK_ONLY = [
  "--disable-background-networking",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
];

/** Where a Chromium may be on this kind of machine, best first. */
export function chromiumPlaces(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  const inEach = (folders: (string | undefined)[], names: string[]): string[] =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));
  if (platform === "win32") {
    return inEach([env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]], WINDOWS_PROGRAMS);
  }
  const onPath = inEach(env.PATH?.split(delimiter) ?? [], COMMANDS);
  if (platform !== "darwin") return [...onPath, "/usr/bin/chromium", "/opt/google/chrome/chrome"];
  const apps = MAC_APPS.map((app) => `Applications/${app}.app/Contents/MacOS/${app}`);
  return [...onPath, ...inEach(["/", env.HOME], apps)];
}

export function findChromium(env: NodeJS.ProcessEnv = process.env): string | undefined {
  const chosen = env.RIG3D_CHROMIUM;
  if (chosen && !existsSync(chosen)) {
    throw new Error(`RIG3D_CHROMIUM is "${chosen}", and there is no such file.`);
  }
  if (chosen) return chosen;
  return [...chromiumPlaces(env, process.platform), chromium.executablePath()].find(existsSync);
}

const succeeds = (command: string, ...args: string[]): boolean =>
  spawnSync(command, args, { stdio: "inherit" }).status === 0;

function installWithApt(): void {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return;
  if (succeeds("apt-get", "update")) {
    succeeds("apt-get", "install", "-y", "--no-install-recommends", "chromium-headless-shell");
  }
}

function installWithPlaywright(): void {
  const folder = dirname(createRequire(import.meta.url).resolve("playwright-core/package.json"));
  succeeds(process.execPath, join(folder, "cli.js"), "install", "--no-shell", "chromium");
}

/** Finds a Chromium, or installs one. Debian's goes first: it brings the libraries that it needs. */
export function ensureChromium(): string {
  let found = findChromium();
  for (const install of [installWithApt, installWithPlaywright]) {
    if (found) break;
    install();
    found = findChromium();
  }
  if (found) return found;
  throw new Error(
    "The browser tests need Chromium, and none could be found or installed. " +
      "Install Chromium, Chrome or Edge, or set RIG3D_CHROMIUM to the path of one.",
  );
}

/** A headless browser that reaches nothing beyond this machine. */
export function launchChromium(flags: readonly string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: ensureChromium(),
    args: [...SOFTWARE_GL, ...LOOPBACK_ONLY, ...flags],
  });
}
