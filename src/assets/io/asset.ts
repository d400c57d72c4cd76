export type { Asset } from "../../formats/asset.ts";
export { baseName } from "./paths.ts";
