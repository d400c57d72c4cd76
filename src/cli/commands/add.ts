import { VERSION } from "../../core/version.ts";
import { type ModelOptions, openModel } from "../disk/open-model.ts";
import { readBytes } from "../disk/read.ts";
import { writeAtomically } from "../disk/write.ts";
import { warning } from "../problems.ts";
import { copiesIn, isOutdated } from "../project/extension-copies.ts";
import { extensionUrl } from "../project/extension-url.ts";
import { checkProjectSize, openProject } from "../project/open-project.ts";
import { storeModel } from "../project/store-model.ts";
import { REPORTS } from "../reports.ts";
import type { Terminal } from "../terminal.ts";

export async function add(
  path: string,
  modelPath: string,
  options: ModelOptions & { readonly force?: boolean },
  terminal: Terminal,
): Promise<void> {
  const project = openProject(await readBytes(path, (size) => checkProjectSize(path, size)), path);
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
