// The files that blocks name, besides models and pictures. The store, the dialog, `rig3d add` and
// `rig3d serve` all go by this table.
import type { Wording } from "../../core/wording.ts";
import { checkShaderFile } from "../../formats/gdshader/read-shader.ts";
import { readHdr } from "../../formats/images/hdr.ts";
import { parseParticles } from "../particles/parse-particles.ts";

export type ResourceKind = "particles" | "shader" | "sky";

export interface ResourceType {
  readonly kind: ResourceKind;
  /** In lower case. One may have several dots. */
  readonly endings: readonly string[];
  /** What the dialog calls it. */
  readonly label: Wording;
  /** The id of the block input that names such a file. */
  readonly input: string;
  /** Whether the dialog shows its content. */
  readonly isText: boolean;
  /** Throws a `Failure` for a file that no block could use. */
  check(bytes: Uint8Array, name: string): unknown;
}

export const RESOURCE_TYPES: readonly ResourceType[] = [
  {
    kind: "shader",
    endings: [".gdshader", ".gdshaderinc"],
    label: { en: "Shader", zh: "着色器" },
    input: "SHADER",
    isText: true,
    check: checkShaderFile,
  },
  {
    kind: "sky",
    endings: [".hdr"],
    label: { en: "Sky", zh: "天空" },
    input: "PICTURE",
    isText: false,
    check: readHdr,
  },
  {
    kind: "particles",
    endings: [".particles.json"],
    label: { en: "Particles", zh: "粒子" },
    input: "PARTICLES",
    isText: true,
    check: parseParticles,
  },
];

const ENDINGS = RESOURCE_TYPES.flatMap(({ endings }) => endings);

export const resourceEndingOf = (path: string): string | undefined =>
  ENDINGS.find((ending) => path.slice(-ending.length).toLowerCase() === ending);

/** By its ending. */
export function resourceTypeOf(path: string): ResourceType | undefined {
  const ending = resourceEndingOf(path);
  return RESOURCE_TYPES.find(({ endings }) => endings.includes(ending!));
}

export const resourceTypeNamed = (kind: string | undefined): ResourceType | undefined =>
  RESOURCE_TYPES.find((type) => type.kind === kind);
