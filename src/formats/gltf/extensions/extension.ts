import type { Texture, TextureSlot } from "../../../model/material.ts";
import type { PropertyName, PropertyValues } from "../../../model/material-properties.ts";
import type { Entry } from "../container/entry.ts";

/** A glTF extension that is read. Each hook gets the extension's own object, where there is one. */
export interface GltfExtension {
  readonly name: string;
  /** A model keeps only part of what it says, so `rig3d pack` warns of it. */
  readonly lossy?: boolean;
  /** Whether a node is hidden, with all below it. */
  readonly hidesNode?: (own: Entry) => boolean;
  /** Reads these properties of a material, in place of the core ones. */
  readonly materialValues?: {
    readonly [Name in PropertyName]?: (own: Entry) => PropertyValues[Name];
  };
  /** Finds these texture references of a material, in place of the core ones. */
  readonly materialTextures?: {
    readonly [Slot in TextureSlot]?: (own: Entry) => Entry | undefined;
  };
  /** Changes the texture that one of a material's references gave. */
  readonly changeTexture?: (own: Entry, texture: Texture) => Texture;
  /** It gives a texture another `source`, which is tried before or after the texture's own. */
  readonly imageSource?: "preferred" | "fallback";
}
