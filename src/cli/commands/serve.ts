import type { Problem } from "../../core/problem.ts";
import type { ModelOptions } from "../disk/open-model.ts";
import { realFolder } from "../disk/read.ts";
import { failure, reasonOf } from "../problems.ts";
import { REPORTS } from "../reports.ts";
import { Catalog } from "../serve/catalog.ts";
import { Changes } from "../serve/changes.ts";
import { modelAddress, routesOf } from "../serve/routes.ts";
import { PortTakenError, startServer, TRUSTED_PORT } from "../server.ts";
import type { Terminal } from "../terminal.ts";

const MAX_MODELS_PRINTED = 10;

/** Returns once the server is listening. It runs until the process or the host's signal ends it. */
export async function serve(
  folder: string,
  { port, allow }: ModelOptions & { readonly port: number },
  terminal: Terminal,
): Promise<void> {
  const warned = new Set<string>();
  const warnOnce = (problem: Problem): void => {
    const key = JSON.stringify(problem);
    if (!warned.has(key)) terminal.warn([problem]);
    warned.add(key);
  };
  const catalog = new Catalog(
    await realFolder(folder),
    allow && (await realFolder(allow)),
    warnOnce,
  );
  const changes = new Changes();
  const server = await startServer({ port, ...routesOf(catalog, changes, terminal) }).catch(
    (error: unknown) => {
      changes.close();
      throw error instanceof PortTakenError
        ? failure("port-taken", { port })
        : failure("cannot-listen", { port, reason: reasonOf(error) });
    },
  );
  terminal.host.signal?.addEventListener("abort", () => {
    changes.close();
    void server.close();
  });

  const { url } = server;
  terminal.say(REPORTS.serving, { url, path: catalog.folder });
  terminal.say(server.port === TRUSTED_PORT ? REPORTS.trustedPort : REPORTS.otherPort, { url });
  const paths = await catalog.models();
  for (const path of paths.slice(0, MAX_MODELS_PRINTED))
    terminal.line(`  ${url}${modelAddress(path)}`);
  if (paths.length > MAX_MODELS_PRINTED) terminal.line("  …");
  // One full look, to warn of the files that cannot be served.
  await catalog.files();
}
