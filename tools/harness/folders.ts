import { join, resolve } from "node:path";
import { ROOT } from "../build/paths.ts";

export const SHARED_MODELS = resolve(ROOT, process.env.RIG3D_MODELS || "../shared/models");
export const TEST_RESULTS = join(ROOT, "test-results");
