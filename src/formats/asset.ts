/** How one file leads to another: by a URI in a model, by a path in a patch, or as its patch. */
export type Link = "uri" | "path" | "patch";

/** Finds a file that another one names. Undefined if there is no such file. */
export type Follow = (link: Link, target: string) => Promise<Asset | undefined>;

/** A file, wherever it is kept: on a disk, in a zip, in a project or on a server. */
export interface Asset {
  /** A path, a URL or a stored name. */
  readonly name: string;
  /** The bytes, or text, whole or in parts, that stands for them: equal content means equal bytes. */
  readonly content: string | readonly string[] | Uint8Array;
  bytes(): Uint8Array | Promise<Uint8Array>;
  /** Absent for a file with no folder around it, such as a data URL. */
  readonly follow?: Follow;
}
