import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { patchSchema, TARGETS } from "../../../src/assets/patch/schema.ts";
import type { BuildStep } from "../index.ts";
import { DIST } from "../paths.ts";

export function patchJsonSchema(): object {
  const schema = toJsonSchema(patchSchema, {
    overrideSchema({ jsonSchema }) {
      const { op } = jsonSchema.properties ?? {};
      const kinds = typeof op === "object" && TARGETS[op.const as keyof typeof TARGETS];
      return kinds
        ? { ...jsonSchema, oneOf: kinds.map((kind) => ({ required: [kind] })) }
        : undefined;
    },
  });
  return { title: "A Rig3D patch", ...schema };
}

export default {
  run: () => writeFile(join(DIST, "patch.schema.json"), JSON.stringify(patchJsonSchema(), null, 2)),
} satisfies BuildStep;
