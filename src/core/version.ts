import { version } from "../../package.json";

/** This build's release, such as "2.0.0". */
export const VERSION: string = version;
