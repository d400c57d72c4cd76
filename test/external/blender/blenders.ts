// The Blenders that the tests run in: the `blender` program (RIG3D_BLENDER names another), and a
// Python that has the `bpy` module, where RIG3D_BPY_PYTHON names one.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export interface Blender {
  title: string;
  /** Runs a script, with a folder of its own in place of the user's settings. */
  run(
    script: string,
    args: string[],
    home: string,
    blend?: string,
  ): { status: number | null; output: string };
}

function runner(
  command: string,
  argsOf: (script: string, args: string[], blend?: string) => string[],
): Blender["run"] {
  return (script, args, home, blend) => {
    const env = {
      ...process.env,
      BLENDER_USER_RESOURCES: home,
      BLENDER_USER_CONFIG: home,
      BLENDER_USER_SCRIPTS: home,
      PYTHONDONTWRITEBYTECODE: "1",
    };
    const result = spawnSync(command, argsOf(script, args, blend), {
      env,
      encoding: "utf8",
      timeout: 240_000,
    });
    if (result.error) throw result.error;
    return { status: result.status, output: result.stdout + result.stderr };
  };
}

const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "blender"));
const program = process.env.RIG3D_BLENDER ?? onPath?.find((path) => existsSync(path));
const python = process.env.RIG3D_BPY_PYTHON;

export const blenders: Blender[] = [];
if (program) {
  const flags = ["--background", "--factory-startup", "--python-exit-code", "1", "--python"];
  const run = runner(program, (script, args, blend) => [
    ...(blend ? [blend] : []),
    ...flags,
    script,
    "--",
    ...args,
  ]);
  blenders.push({ title: "the Blender program", run });
}
if (python) {
  const run = runner(python, (script, args, blend) => [
    script,
    ...(blend ? ["--blend", blend] : []),
    ...args,
  ]);
  blenders.push({ title: "the bpy module", run });
}
