import { join } from "node:path";
import { readBytes } from "../disk/read.ts";

/** A built extension, as a project carries it. */
export async function extensionUrl(dist: string, file = "rig3d.js"): Promise<string> {
  const source = Buffer.from(await readBytes(join(dist, file)));
  return `data:text/javascript;base64,${source.toString("base64")}`;
}
