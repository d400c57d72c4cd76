import { type ModelOptions, openModel } from "../disk/open-model.ts";
import { exists } from "../disk/read.ts";
import { refuseInputs, requireEnding, writeAtomically } from "../disk/write.ts";
import { failure } from "../problems.ts";
import { extensionUrl } from "../project/extension-url.ts";
import { starterProject } from "../project/starter.ts";
import { REPORTS } from "../reports.ts";
import { sizeText, type Terminal } from "../terminal.ts";

export async function newProject(
  path: string,
  options: ModelOptions & { readonly output: string; readonly force?: boolean },
  terminal: Terminal,
): Promise<void> {
  const { output, force } = options;
  requireEnding(output, ".sb3");
  // Unlike a packed model, a project is someone's work and cannot be made again.
  if (!force && (await exists(output))) throw failure("project-exists", { path: output });
  terminal.progress(REPORTS.reading, { path });
  const { model, files, inputs } = await openModel(path, options);
  await refuseInputs(output, inputs);
  terminal.warn(model.warnings);
  terminal.progress(REPORTS.writing, { path: output });
  const bytes = starterProject(model, files, await extensionUrl(terminal.host.dist));
  await writeAtomically(output, bytes);
  terminal.say(REPORTS.created, { path: output, size: sizeText(bytes.length) });
}
