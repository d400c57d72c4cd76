// The build gives OmniGLB this in place of src/formats/model-formats.ts, so that a project does not
// carry readers that OmniGLB's blocks have no use for.
import { isFlat } from "../../src/formats/flat/flat-file.ts";
import { readFlat } from "../../src/formats/flat/read-flat.ts";
import { isGltf, readGlb, readGltf } from "../../src/formats/gltf/read-gltf.ts";
import type { ModelFormat } from "../../src/formats/model-formats.ts";
import { failure } from "../../src/formats/problems.ts";
import { FBX_SIGNATURE, OBJ_SIGNATURE, type Signature } from "../../src/formats/signature.ts";

type Readable = Signature & Pick<ModelFormat, "read">;

const refuse = (format: string) => (): never => {
  throw failure("other-format", { format });
};

export const MODEL_FORMATS: readonly Readable[] = [
  { marks: ["glTF"], read: readGlb },
  { json: isGltf, read: readGltf },
  { json: isFlat, read: (_, json) => readFlat(json) },
  { ...FBX_SIGNATURE, read: refuse("FBX") },
  { ...OBJ_SIGNATURE, read: refuse("OBJ") },
];

export const MODEL_ONLY_ENDINGS = [".glb", ".gltf", ".vrm"];
