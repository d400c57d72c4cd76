import { constants, copyFile, readFile } from "node:fs/promises";
import { jsonOf, recordOf } from "../disk/file-json.ts";
import { exists, isFile } from "../disk/read.ts";
import { failure, reasonOf } from "../problems.ts";

/** `asset.generator` in every file that `pack` writes. */
export const GENERATOR = "Rig3D";

/** Copies a file that `pack` did not write, before it is replaced. Gives the copy's path. */
export async function backUpForeign(path: string): Promise<string | undefined> {
  if (!(await isFile(path))) return undefined;
  const bytes = await readFile(path).catch(() => undefined);
  if (bytes?.length === 0) return undefined;
  if (bytes && recordOf(jsonOf(bytes).asset).generator === GENERATOR) return undefined;
  let backup = `${path}.bak`;
  for (let number = 2; await exists(backup); number++) backup = `${path}.${number}.bak`;
  await copyFile(path, backup, constants.COPYFILE_EXCL).catch((error: unknown) => {
    throw failure("cannot-write", { path: backup, reason: reasonOf(error) });
  });
  return backup;
}
