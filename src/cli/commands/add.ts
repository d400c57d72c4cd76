import { VERSION } from "../../core/version.ts";
import { type ModelOptions, openModel } from "../disk/open-model.ts";
import { writeAtomically } from "../disk/write.ts";
import { warning } from "../problems.ts";
import { editProject } from "../project/edit-project.ts";
import { copiesIn, isOutdated } from "../project/extension-copies.ts";
import { extensionUrl } from "../project/extension-url.ts";
import type { Project } from "../project/open-project.ts";
import { storeModel } from "../project/store-model.ts";
import { REPORTS } from "../reports.ts";
import type { Terminal } from "../terminal.ts";

type AddOptions = ModelOptions & { readonly force?: boolean };

export const add = (
  path: string,
  modelPath: string,
  options: AddOptions,
  terminal: Terminal,
): Promise<void> =>
  editProject(path, (project) => addTo(project, path, modelPath, options, terminal));

async function addTo(
  project: Project,
  path: string,
  modelPath: string,
  options: AddOptions,
  terminal: Terminal,
): Promise<void> {
  terminal.progress(REPORTS.reading, { path: modelPath });
  const { model, files } = await openModel(modelPath, options);
  terminal.warn(model.warnings);
  const { bytes, replaced, scripted } = await storeModel(
    project,
    files,
    await extensionUrl(terminal.host.dist),
    options.force,
  );
  await writeAtomically(path, bytes);
  terminal.say(replaced ? REPORTS.replaced : REPORTS.stored, { path, name: files[0].name });
  if (scripted !== undefined) terminal.say(REPORTS.scripted, { name: scripted });
  const older = copiesIn(project).filter(isOutdated);
  terminal.warn(
    older.map(({ name, carried }) =>
      warning("copy-is-older", { path, name, carried, version: VERSION }),
    ),
  );
}
