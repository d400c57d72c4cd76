import { MTOON } from "../../../../model/material-properties.ts";
import type { GltfExtension } from "../extension.ts";

/** Its own properties are rows in the table. Files also say unlit, for readers that lack MToon. */
export const mtoon: GltfExtension = { name: MTOON, materialValues: { unlit: () => false } };
