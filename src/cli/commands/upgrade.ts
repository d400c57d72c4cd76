import { EXTENSION_ID } from "../../assets/project/starter-script.ts";
import { isNewer } from "../../core/extension-header.ts";
import { VERSION } from "../../core/version.ts";
import type { Wording } from "../../core/wording.ts";
import { isDataUrl } from "../../formats/data-url.ts";
import { writeAtomically } from "../disk/write.ts";
import { failure } from "../problems.ts";
import { editProject } from "../project/edit-project.ts";
import { copiesIn, type Copy, isOutdated } from "../project/extension-copies.ts";
import { extensionUrl } from "../project/extension-url.ts";
import { setInJson } from "../project/json-text.ts";
import type { Project } from "../project/open-project.ts";
import { withRepeatsShared } from "../project/store-model.ts";
import { REPORTS } from "../reports.ts";
import type { Terminal } from "../terminal.ts";

function reportOf({ carried, url }: Copy): Wording {
  if (carried) return carried === VERSION ? REPORTS.upToDate : REPORTS.upgraded;
  return isDataUrl(url) ? REPORTS.foreignCopy : REPORTS.linkedCopy;
}

export const upgrade = (path: string, terminal: Terminal): Promise<void> =>
  editProject(path, (project) => upgradeCopies(project, path, terminal));

async function upgradeCopies(project: Project, path: string, terminal: Terminal): Promise<void> {
  const copies = copiesIn(project);
  for (const { name, carried } of copies) {
    if (carried && isNewer(carried, VERSION))
      throw failure("copy-is-newer", { path, name, carried, version: VERSION });
  }

  const outdated = copies.filter(isOutdated);
  let { text } = project;
  for (const { id, file } of outdated)
    text = setInJson(text, ["extensionURLs", id], await extensionUrl(terminal.host.dist, file));
  // Only a copy that this command has put in is sure to read the newer format.
  if (outdated.some(({ id }) => id === EXTENSION_ID)) text = withRepeatsShared(project, text);
  if (outdated.length > 0) await writeAtomically(path, project.withText(text));

  for (const copy of copies) terminal.say(reportOf(copy), { ...copy, version: VERSION });
  if (copies.length === 0) terminal.say(REPORTS.noCopies);
  terminal.say(outdated.length > 0 ? REPORTS.reopen : REPORTS.unchanged, { path });
}
