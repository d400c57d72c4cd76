import type { Wording } from "../../src/core/wording.ts";

export interface ListedSample {
  readonly name: string;
  readonly title: Wording;
  readonly description: Wording;
  readonly usesGallery?: boolean;
}

/** What the build tells the page. The page opens on the first sample. */
export interface Site {
  readonly samples: readonly ListedSample[];
  readonly extensions: readonly { readonly file: string; readonly name: Wording }[];
  /** Among dropped files, the one whose ending comes first here is opened. */
  readonly modelEndings: readonly string[];
}
