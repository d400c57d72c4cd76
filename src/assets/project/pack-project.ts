import { strToU8, zipSync } from "fflate";

export interface ProjectParts {
  readonly targets: readonly object[];
  readonly monitors: readonly object[];
  /** By id, for each extension that has a block in the project. */
  readonly extensionURLs: Readonly<Record<string, string>>;
  readonly extensionStorage?: object;
}

/** A fixed date makes the same project give the same bytes. */
const ZIP_DATE = new Date(2000, 0, 1);

const META = {
  semver: "3.0.0",
  vm: "0.2.0",
  agent: "",
  platform: { name: "TurboWarp", url: "https://turbowarp.org/" },
};

/** A new .sb3 for TurboWarp. `files` holds its costumes and sounds, by file name. */
export function packProject(
  { targets, monitors, extensionURLs, extensionStorage }: ProjectParts,
  files: Readonly<Record<string, Uint8Array>>,
): Uint8Array {
  const extensions = Object.keys(extensionURLs);
  const json = { targets, monitors, extensions, extensionURLs, extensionStorage, meta: META };
  return zipSync({ "project.json": strToU8(JSON.stringify(json)), ...files }, { mtime: ZIP_DATE });
}
