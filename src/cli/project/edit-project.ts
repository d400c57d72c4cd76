import { lock } from "proper-lockfile";
import { readBytes } from "../disk/read.ts";
import { failure, reasonOf } from "../problems.ts";
import { checkProjectSize, openProject, type Project } from "./open-project.ts";

/** Zipping a large project keeps a command from renewing its lock, so this is generous. */
const STALE_MILLISECONDS = 60_000;
const RETRY_MILLISECONDS = 100;
const MAX_RETRIES = 3000;

/** Undefined where no lock can be made. The project cannot be read or replaced there either. */
async function lockProject(path: string): Promise<(() => Promise<void>) | undefined> {
  for (let retries = 0; retries < MAX_RETRIES; retries++) {
    try {
      return await lock(path, { stale: STALE_MILLISECONDS });
    } catch (error) {
      if (reasonOf(error) !== "ELOCKED") return undefined;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
  throw failure("project-locked", { path });
}

/** Opens a project for `edit` to change. Commands that edit one project take turns. */
export async function editProject(
  path: string,
  edit: (project: Project) => Promise<void>,
): Promise<void> {
  const release = await lockProject(path);
  try {
    await edit(openProject(await readBytes(path, (size) => checkProjectSize(path, size)), path));
  } finally {
    await release?.();
  }
}
