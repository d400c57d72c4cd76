import { pacingTests } from "../pacing.ts";

pacingTests("builtin");
