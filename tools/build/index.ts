import { mkdir, readdir } from "node:fs/promises";
import { DIST } from "./paths.ts";

/** The default export of each file in steps/. */
export interface BuildStep {
  /** The steps whose output this one reads. */
  readonly needs?: readonly string[];
  run(): Promise<void>;
}

const STEPS = new URL("steps/", import.meta.url);

/** Runs the named steps and those that they need, or all of them. */
export async function build(wanted: readonly string[]): Promise<void> {
  const names = (await readdir(STEPS)).map((file) => file.replace(/\.ts$/, ""));
  const started = new Map<string, Promise<void>>();
  const run = async (name: string): Promise<void> => {
    if (!names.includes(name))
      throw new Error(`No step "${name}". There are: ${names.join(", ")}.`);
    const step = ((await import(new URL(`${name}.ts`, STEPS).href)) as { default: BuildStep })
      .default;
    await Promise.all((step.needs ?? []).map(runOnce));
    await step.run();
  };
  const runOnce = (name: string): Promise<void> => {
    if (!started.has(name)) started.set(name, run(name));
    return started.get(name)!;
  };
  await mkdir(DIST, { recursive: true });
  await Promise.all((wanted.length > 0 ? wanted : names).map(runOnce));
}
