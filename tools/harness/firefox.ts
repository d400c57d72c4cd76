// Stock Firefox, which Playwright cannot drive. A page in it does its own work, and reports back.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Route, startServer } from "../../src/cli/server.ts";

const HANG_MILLISECONDS = 150_000;

const PREFERENCES = {
  // With no names resolved, nothing beyond this machine is reached.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  // A first-run page would hide the test's page, and a hidden page is not drawn.
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
};

/**
 * Opens a module in Firefox, after the given HTML, and gives what its `run` function returns.
 * Headless Firefox has no WebGL2, so it runs on a virtual X display, where Mesa draws.
 */
export async function runInFirefox(
  command: string,
  page: { html: string; module: string; mounts: Record<string, string> },
): Promise<unknown> {
  const text =
    (type: string, body: string): Route =>
    (_request, response) =>
      void response.writeHead(200, { "Content-Type": type }).end(body);
  const start = `<script type="module">
    import("/module.js")
      .then(({ run }) => run())
      .then((result) => ({ result }), (error) => ({ error: String(error) }))
      .then((report) => fetch("/report?" + encodeURIComponent(JSON.stringify(report))));
  </script>`;
  const routes = new Map([
    ["/", text("text/html", page.html + start)],
    ["/module.js", text("text/javascript", page.module)],
  ]);
  const server = await startServer({ port: 0, mounts: page.mounts, routes });
  const profile = await mkdtemp(join(tmpdir(), "rig3d-firefox-"));
  const lines = Object.entries(PREFERENCES).map(([key, value]) => `user_pref("${key}", ${value});`);
  await writeFile(join(profile, "user.js"), lines.join("\n"));

  const url = `http://127.0.0.1:${server.port}/`;
  const args = ["--auto-servernum", command, "--no-remote", "--profile", profile, url];
  // In a process group of its own, so that the display ends with the browser.
  const child = spawn("xvfb-run", args, { detached: true, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (data) => (log += data));
  const closed = once(child, "close");
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise((resolve, reject) => {
      const fail = (reason: string): void => reject(new Error(`Firefox ${reason}\n${log}`));
      timer = setTimeout(() => fail("did not report."), HANG_MILLISECONDS);
      closed.then(() => fail("ended without reporting."), reject);
      routes.set("/report", (request, response) => {
        response.end();
        const { result, error } = JSON.parse(decodeURIComponent(request.url!.split("?")[1]));
        if (error) fail(`reported: ${error}`);
        else resolve(result);
      });
    });
  } finally {
    clearTimeout(timer);
    if (child.pid && child.exitCode === null && !child.signalCode) process.kill(-child.pid);
    await Promise.allSettled([closed, server.close()]);
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
