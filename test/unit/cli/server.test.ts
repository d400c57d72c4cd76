import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { PortTakenError, startServer } from "../../../src/cli/server.ts";

const folder = mkdtempSync(join(tmpdir(), "rig3d-server-"));
let server;

/** Sends the path as it is, where fetch would tidy it. */
function get(path, options = {}) {
  return new Promise((resolve, reject) => {
    request({ host: "127.0.0.1", port: server.port, path, ...options }, async (response) =>
      resolve({ ...response.headers, status: response.statusCode, body: await text(response) }),
    )
      .on("error", reject)
      .end();
  });
}

beforeAll(async () => {
  for (const name of ["site/sub", "site-private", "models"]) {
    mkdirSync(join(folder, name), { recursive: true });
  }
  writeFileSync(join(folder, "site/index.html"), "home");
  writeFileSync(join(folder, "site/.env"), "private");
  writeFileSync(join(folder, "site-private/note.txt"), "private");
  writeFileSync(join(folder, "models/英雄 1.glb"), "model");
  symlinkSync(join(folder, "site-private"), join(folder, "site/link"), "junction");
  server = await startServer({
    port: 0,
    mounts: { "/": join(folder, "site"), "/models/": join(folder, "models") },
    routes: new Map([
      ["/hello", (_request, response) => void response.end("route")],
      ["/broken", () => Promise.reject(new Error("broken"))],
    ]),
  });
});

afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

describe("the server", () => {
  it("serves mounts and routes", async () => {
    expect(await get("/?sample=a")).toMatchObject({ status: 200, body: "home" });
    expect(await get(encodeURI("/models/英雄 1.glb"))).toMatchObject({
      body: "model",
      "content-type": "model/gltf-binary",
    });
    expect(await get("/hello")).toMatchObject({ body: "route" });
    expect(await get("/", { method: "HEAD" })).toMatchObject({ "content-length": "4", body: "" });
    expect(await (await fetch(server.url)).text()).toBe("home");
  });

  it.each([
    "/../site-private/note.txt",
    "/%2e%2e/site-private/note.txt",
    "/sub/..%2f..%2fsite-private/note.txt",
    "/..%5csite-private/note.txt",
    "/link/note.txt",
    "/.env",
    "/sub",
    "/sub/",
    "/index.html%00",
    `/${encodeURI(folder)}/site-private/note.txt`,
  ])("does not serve %s", async (path) => {
    expect((await get(path)).status).toBe(404);
  });

  it("refuses bad requests, and goes on serving", async () => {
    expect((await get("/%")).status).toBe(400);
    expect((await get("/", { method: "PUT" })).status).toBe(405);
    expect((await get("/", { headers: { host: "localhost.example.com" } })).status).toBe(403);
    expect((await get("/broken")).status).toBe(500);
    expect((await get("/")).status).toBe(200);
  });

  it.each([
    ["https://turbowarp.org", true],
    ["https://packager.turbowarp.org", true],
    ["http://localhost:8601", true],
    ["https://turbowarp.org.example.com", false],
    ["https://example.com", false],
    ["null", false],
  ])("lets %s read: %s", async (origin, allowed) => {
    for (const method of ["GET", "OPTIONS"]) {
      const response = await get("/", { method, headers: { origin } });
      expect(response["access-control-allow-origin"]).toBe(allowed ? origin : undefined);
    }
  });

  it("says when its port is taken", async () => {
    const second = startServer({ port: server.port });
    await expect(second).rejects.toBeInstanceOf(PortTakenError);
    await expect(second).rejects.toThrow(`Port ${server.port} is in use`);
  });
});
