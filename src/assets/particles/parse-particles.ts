import * as v from "valibot";
import type { Failure } from "../../core/problem.ts";
import { isRecord } from "../../core/records.ts";
import { parseJson } from "../../formats/json.ts";
import { describeIssue } from "../schema-parts.ts";
import { failure } from "./problems.ts";
import { LAYER_KEYS, PARTICLES_VERSION, type ParticlesFile, particlesSchema } from "./schema.ts";

function failureFor(file: string, issue: v.BaseIssue<unknown>): Failure {
  const { key, expected, found } = describeIssue(issue);
  if (issue.expected === "never") {
    const names = key.startsWith("layers[") ? LAYER_KEYS : ["version", "layers"];
    return failure("particles-unknown-key", { file, key: String(issue.input), names });
  }
  if (issue.input === undefined) return failure("particles-missing-key", { file, key });
  if (issue.type.endsWith("_length"))
    return failure("particles-wrong-length", { file, key, found: issue.received, expected });
  if (issue.type !== "union") return failure("particles-malformed", { file, key, expected, found });
  const stops = key.endsWith(".color") ? '"#ff8800", ["#ffff00", "#ff0000"]' : "0.5, [1, 0.5, 0]";
  return failure("particles-malformed", { file, key, expected: stops, found });
}

/** `file` is the name for messages. */
export function parseParticles(bytes: Uint8Array, file: string): ParticlesFile {
  let json: unknown;
  try {
    json = parseJson(bytes);
  } catch (error) {
    throw failure("particles-not-json", { file, detail: String((error as Failure).values.detail) });
  }
  if (isRecord(json) && typeof json.version === "number" && json.version > PARTICLES_VERSION)
    throw failure("particles-too-new", { file, version: json.version });
  const result = v.safeParse(particlesSchema, json, { abortEarly: true });
  if (!result.success) throw failureFor(file, result.issues[0]);
  return result.output;
}
