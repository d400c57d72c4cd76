import { stockClipRenames } from "../../assets/import/clip-names.ts";
import {
  boxOf,
  type Fit,
  fitPatch,
  fitReports,
  fitsFor,
  HOW_TO_UNFIT,
  measure,
} from "../../assets/import/fit.ts";
import { idleClip, openingClip } from "../../assets/project/starter-script.ts";
import { isAnimationOnly } from "../../assets/store/bundle.ts";
import type { Model } from "../../model/model.ts";
import { type ModelOptions, openModel } from "../disk/open-model.ts";
import { exists } from "../disk/read.ts";
import { refuseInputs, requireEnding, writeAtomically } from "../disk/write.ts";
import { failure, warning } from "../problems.ts";
import { extensionUrl } from "../project/extension-url.ts";
import { type PhysicsStart, starterProject } from "../project/starter.ts";
import { REPORTS } from "../reports.ts";
import { sizeText, type Terminal } from "../terminal.ts";

type NewOptions = ModelOptions & {
  readonly output: string;
  readonly force?: boolean;
  readonly physics?: boolean;
};

/** For a model with nothing to measure. */
const USUAL_SIZE = { height: 2, bottom: 0 };

function sizeOf(model: Model, fit: Fit | undefined): Pick<PhysicsStart, "height" | "bottom"> {
  const box = boxOf(model);
  const scale = fit?.height ? fit.height / (box[4] - box[1]) : (fit?.scale ?? 1);
  const height = (box[4] - box[1]) * scale;
  return height > 0 && height < Infinity ? { height, bottom: box[1] * scale } : USUAL_SIZE;
}

export async function newProject(
  path: string,
  options: NewOptions,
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
  const measurement = await measure({ model, files });
  const fit = measurement && fitsFor([measurement]).get(file);
  const renames = stockClipRenames({ model, files });
  const edits = [...(fit ? [fit] : []), ...renames];
  const stored = edits.length > 0 ? [file, fitPatch(file.name, ...edits)] : files;
  const [clip, idle] = [openingClip(model), idleClip(model)].map(
    (each) => renames.find((rename) => rename.clip === each?.name)?.to ?? each?.name,
  );
  const { dist } = terminal.host;
  const physics = options.physics
    ? {
        url: await extensionUrl(dist, "rig3d-physics.js"),
        idleClip: idle === clip ? undefined : idle,
        ...sizeOf(model, fit),
      }
    : undefined;
  terminal.progress(REPORTS.writing, { path: output });
  const bytes = starterProject(clip, stored, await extensionUrl(dist), physics);
  await writeAtomically(output, bytes);
  if (fit) {
    for (const [text, values] of fitReports(new Map([[file.name, fit]])))
      terminal.say(text, values);
    terminal.say(HOW_TO_UNFIT, {});
  }
  terminal.say(REPORTS.created, { path: output, size: sizeText(bytes.length) });
}
