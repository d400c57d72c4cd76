import { stockClipRenames } from "../../assets/import/clip-names.ts";
import { fitPatch, fitReports, fitsFor, HOW_TO_UNFIT, measure } from "../../assets/import/fit.ts";
import { openingClip } from "../../assets/project/starter-script.ts";
import { isAnimationOnly } from "../../assets/store/bundle.ts";
import { type ModelOptions, openModel } from "../disk/open-model.ts";
import { exists } from "../disk/read.ts";
import { refuseInputs, requireEnding, writeAtomically } from "../disk/write.ts";
import { failure, warning } from "../problems.ts";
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
  if (isAnimationOnly(model)) terminal.warn([warning("no-character")]);
  const [file] = files;
  const measurement = measure({ model, files });
  const fit = measurement && fitsFor([measurement]).get(file);
  const renames = stockClipRenames({ model, files });
  const edits = [...(fit ? [fit] : []), ...renames];
  const stored = edits.length > 0 ? [file, fitPatch(file.name, ...edits)] : files;
  const opening = openingClip(model)?.name;
  const clip = renames.find((rename) => rename.clip === opening)?.to ?? opening;
  terminal.progress(REPORTS.writing, { path: output });
  const bytes = starterProject(clip, stored, await extensionUrl(terminal.host.dist));
  await writeAtomically(output, bytes);
  if (fit) {
    for (const [text, values] of fitReports(new Map([[file.name, fit]])))
      terminal.say(text, values);
    terminal.say(HOW_TO_UNFIT, {});
  }
  terminal.say(REPORTS.created, { path: output, size: sizeText(bytes.length) });
}
