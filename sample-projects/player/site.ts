import type { Wording } from "../../src/core/wording.ts";

export interface ListedSample {
  readonly name: string;
  readonly title: Wording;
  readonly description: Wording;
  /** The extension that it needs from TurboWarp's gallery. */
  readonly galleryUrl?: string;
}

/** What the build tells the page. The page opens on the first sample. */
export interface Site {
  readonly samples: readonly ListedSample[];
  /** File names. The first is the one that a newcomer wants. */
  readonly extensions: readonly string[];
}
