import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { startServer } from "../../../../src/cli/server.ts";
import { ROOT } from "../../../../tools/build/paths.ts";
import { chromiumPlaces, findChromium } from "../../../../tools/harness/chromium.ts";
import { cacheSimple3D, SIMPLE3D_ID, simple3DPath } from "../../../../tools/harness/simple3d.ts";

let folder;
const at = (path) => join(folder, path);
beforeEach(() => void (folder = fs.mkdtempSync(join(tmpdir(), "rig3d set-up "))));
afterEach(() => fs.rmSync(folder, { recursive: true }));

describe("tools/setup.mjs", () => {
  /** A clone whose one dependency is a local folder, so that npm needs no network. */
  function makeClone(node = ">=20.19") {
    const devDependencies = { part: "file:part" };
    const packages = {
      "": { devDependencies },
      "node_modules/part": { resolved: "part", link: true },
      part: { version: "1.0.0", dev: true },
    };
    fs.mkdirSync(at("part"));
    fs.cpSync(join(ROOT, "tools/setup.mjs"), at("tools/setup.mjs"));
    fs.writeFileSync(at("part/package.json"), '{ "name": "part", "version": "1.0.0" }');
    fs.writeFileSync(at("package.json"), JSON.stringify({ engines: { node }, devDependencies }));
    fs.writeFileSync(at("package-lock.json"), JSON.stringify({ lockfileVersion: 3, packages }));
  }
  const setUp = () =>
    spawnSync(process.execPath, [at("tools/setup.mjs")], {
      encoding: "utf8",
      env: { ...process.env, NODE_ENV: "production", npm_config_offline: "true" },
    });

  it("installs once, and again when the lock file changes", () => {
    makeClone();
    expect(setUp().status).toBe(0);
    expect(fs.existsSync(at("node_modules/part/package.json"))).toBe(true);
    expect(setUp()).toMatchObject({ status: 0, stdout: "" });
    fs.writeFileSync(at("package-lock.json"), "broken");
    expect(setUp()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("could not be installed"),
    });
  });

  it("leaves a linked node_modules alone", () => {
    makeClone();
    fs.symlinkSync(at("part"), at("node_modules"), "junction");
    expect(setUp()).toMatchObject({ status: 0, stdout: "" });
  });

  it("refuses a Node that is too old", () => {
    makeClone(">=100.2");
    expect(setUp()).toMatchObject({ status: 1, stderr: expect.stringContaining("Node 100.2") });
  });
});

describe("finding Chromium", () => {
  it("takes RIG3D_CHROMIUM, and refuses one that is not there", () => {
    expect(() => findChromium({ RIG3D_CHROMIUM: at("mine") })).toThrow("no such file");
    fs.writeFileSync(at("mine"), "");
    expect(findChromium({ RIG3D_CHROMIUM: at("mine") })).toBe(at("mine"));
  });

  it("looks in each system's usual places", () => {
    expect(chromiumPlaces({ PATH: folder }, "linux").slice(0, 2)).toEqual([
      at("chromium-headless-shell"),
      at("chromium"),
    ]);
    expect(chromiumPlaces({ PROGRAMFILES: folder }, "win32")).toContain(
      at("Google/Chrome/Application/chrome.exe"),
    );
    expect(chromiumPlaces({ HOME: folder }, "darwin")).toContain(
      at("Applications/Chromium.app/Contents/MacOS/Chromium"),
    );
  });
});

describe("the cache of Simple3D", () => {
  it("follows RIG3D_CACHE, then XDG_CACHE_HOME", () => {
    expect(simple3DPath({ XDG_CACHE_HOME: folder })).toBe(at("rig3d/simple3D.js"));
    expect(simple3DPath({ XDG_CACHE_HOME: "x", RIG3D_CACHE: folder })).toBe(at("simple3D.js"));
  });

  it("keeps only a good answer, and asks once", async () => {
    fs.writeFileSync(at("good.js"), `// ID: ${SIMPLE3D_ID}`);
    fs.writeFileSync(at("login.html"), "Please log in.");
    const gallery = await startServer({ port: 0, mounts: { "/": folder } });
    const cached = at("cache/simple3D.js");
    await expect(cacheSimple3D(`${gallery.url}missing.js`, cached)).rejects.toThrow("404");
    await expect(cacheSimple3D(`${gallery.url}login.html`, cached)).rejects.toThrow("not with");
    expect(fs.existsSync(cached)).toBe(false);
    await cacheSimple3D(`${gallery.url}good.js`, cached);
    await gallery.close();
    await cacheSimple3D(`${gallery.url}good.js`, cached);
    expect(fs.readFileSync(cached, "utf8")).toBe(`// ID: ${SIMPLE3D_ID}`);
  });
});
