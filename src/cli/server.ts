import { open, realpath, stat } from "node:fs/promises";
import {
  createServer,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type Server,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import { join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { endingOf } from "../formats/file-type.ts";
import { IMAGE_TYPES } from "../formats/images/image-types.ts";
import { MODEL_FORMATS } from "../formats/model-formats.ts";

export { TRUSTED_PORT } from "./serve/adding.ts";

export type Route = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

export interface ServerOptions {
  /** 0 takes any free port. */
  readonly port: number;
  /** URL prefixes, each ending in "/", with their folders. The longest prefix is tried first. */
  readonly mounts?: Readonly<Record<string, string>>;
  /** Decoded paths that are answered by code, before any mount. May change while serving. */
  readonly routes?: ReadonlyMap<string, Route>;
  /** Finds the route for a decoded path that `routes` does not have. */
  readonly findRoute?: (path: string) => Promise<Route | undefined>;
}

export interface RunningServer {
  /** Ends in "/". */
  readonly url: string;
  readonly port: number;
  close(): Promise<void>;
}

export class PortTakenError extends Error {
  constructor(readonly port: number) {
    super(`Port ${port} is in use. Stop the other program that is serving there, then try again.`);
  }
}

const CONTENT_TYPES = new Map<string, string>([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".txt", "text/plain; charset=utf-8"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
  [".sb3", "application/x.scratch.sb3"],
  ...[...MODEL_FORMATS, ...IMAGE_TYPES].flatMap(({ endings, mimeType }) =>
    endings.map((ending) => [ending, mimeType] as const),
  ),
]);

/** Takes an ending alone too, which `extname` would read as a hidden file's name. */
export const contentTypeOf = (path: string): string =>
  CONTENT_TYPES.get(endingOf(path)) ?? "application/octet-stream";

// Any other Host is a web site whose name was pointed at this machine.
const OWN_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** Who may read what is served: TurboWarp's sites, its desktop app, and pages on this machine. */
const FRIENDLY_ORIGINS = [
  /^https:\/\/([a-z\d-]+\.)?turbowarp\.(org|xyz)$/,
  /^tw-editor:\/\//,
  /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/,
];

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "Content-Type": contentTypeOf(".txt") }).end(`${reason}\n`);
}

function decodedPath(url: string): string | undefined {
  try {
    return decodeURIComponent(url.replace(/\?.*/s, ""));
  } catch {
    return undefined;
  }
}

/** The plain file at a path in a folder. Hidden files and links that lead outside do not count. */
async function fileIn(folder: string, path: string): Promise<string | undefined> {
  if (path.split(/[\\/]/).some((part) => part.startsWith("."))) return undefined;
  try {
    const root = await realpath(folder);
    const file = await realpath(join(root, path));
    return file.startsWith(join(root, sep)) && (await stat(file)).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

async function findFile(
  mounts: ServerOptions["mounts"],
  path: string,
): Promise<string | undefined> {
  const wanted = path.endsWith("/") ? `${path}index.html` : path;
  const matching = Object.entries(mounts ?? {})
    .filter(([prefix]) => wanted.startsWith(prefix))
    .sort(([a], [b]) => b.length - a.length);
  for (const [prefix, folder] of matching) {
    const file = await fileIn(folder, wanted.slice(prefix.length));
    if (file) return file;
  }
  return undefined;
}

/** Answers with a file. It is opened once, so a save meanwhile cannot mix two versions. */
export function fileRoute(path: string, headers: OutgoingHttpHeaders = {}): Route {
  return async (request, response) => {
    const file = await open(path);
    try {
      const { size } = await file.stat();
      response.writeHead(200, {
        "Content-Type": contentTypeOf(path),
        "Content-Length": size,
        ...headers,
      });
      if (request.method === "HEAD" || size === 0) return void response.end();
      await pipeline(file.createReadStream({ end: size - 1, autoClose: false }), response);
    } finally {
      await file.close();
    }
  };
}

async function answer(
  { mounts, routes, findRoute }: ServerOptions,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { host = "", origin = "" } = request.headers;
  if (!OWN_HOST.test(host)) return refuse(response, 403, "Open this server as localhost.");
  response.setHeader("Cache-Control", "no-store");
  response.setHeader("X-Content-Type-Options", "nosniff");
  if (FRIENDLY_ORIGINS.some((pattern) => pattern.test(origin))) {
    response.setHeader("Access-Control-Allow-Origin", origin);
    response.setHeader("Access-Control-Allow-Private-Network", "true");
  }
  if (request.method === "OPTIONS") return void response.writeHead(204).end();
  if (request.method !== "GET" && request.method !== "HEAD") {
    response.setHeader("Allow", "GET, HEAD, OPTIONS");
    return refuse(response, 405, "This server only hands out files.");
  }

  const path = decodedPath(request.url ?? "/");
  if (path === undefined) return refuse(response, 400, "That address is malformed.");
  const route = routes?.get(path) ?? (await findRoute?.(path));
  if (route) return route(request, response);
  const file = await findFile(mounts, path);
  if (!file) return refuse(response, 404, "There is no such file.");
  await fileRoute(file)(request, response);
}

function listen(options: ServerOptions, host: string, port: number): Promise<Server> {
  const server = createServer((request, response) => {
    answer(options, request, response).catch(() => {
      if (response.headersSent) response.destroy();
      else refuse(response, 500, "That could not be read.");
    });
  });
  return new Promise((resolve, reject) => {
    server.once("error", (error: NodeJS.ErrnoException) =>
      reject(error.code === "EADDRINUSE" ? new PortTakenError(port) : error),
    );
    server.listen(port, host, () => resolve(server));
  });
}

function stop(server: Server): Promise<void> {
  return new Promise((resolve) => {
    server.close(() => resolve());
    server.closeAllConnections();
  });
}

/** Serves on both loopback addresses, since browsers differ on which one "localhost" means. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const servers = [await listen(options, "127.0.0.1", options.port)];
  const { port } = servers[0].address() as AddressInfo;
  const close = async (): Promise<void> => void (await Promise.all(servers.map(stop)));
  try {
    servers.push(await listen(options, "::1", port));
  } catch (error) {
    // Any other failure means that this machine has no IPv6.
    if (error instanceof PortTakenError) {
      await close();
      if (options.port === 0) return startServer(options);
      throw error;
    }
  }
  return { url: `http://localhost:${port}/`, port, close };
}
