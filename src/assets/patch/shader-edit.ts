import type { Failure } from "../../core/problem.ts";
import { isShaderText, readShader, shaderFromText } from "../../formats/gdshader/read-shader.ts";
import { stockShader } from "../../formats/gdshader/stock-shaders.ts";
import { noSuchValue, numbersFor } from "../../formats/gdshader/uniform-values.ts";
import type { ModelImage } from "../../model/material.ts";
import { hasSampler, type MaterialShader } from "../../model/material-shader.ts";
import { type Editing, needFile } from "./editing.ts";
import { chosenMaterials, readImage } from "./material-edits.ts";
import type { EditOf } from "./schema.ts";

/** Like a patch that cannot be read, it stops the load, so that a reload keeps the earlier look. */
export const isShaderMistake = (error: Failure): boolean =>
  "line" in error.values && "shader" in error.values;

async function shaderNamed(editing: Editing, source: string): Promise<MaterialShader> {
  if (isShaderText(source)) return shaderFromText(source);
  return (
    stockShader(source) ??
    readShader(await needFile(editing, source, async (asset) => asset), source)
  );
}

export async function shader(editing: Editing, edit: EditOf<"shader">): Promise<void> {
  const { materials, images } = editing.draft;
  const shader = edit.shader === null ? undefined : await shaderNamed(editing, edit.shader);
  const values = new Map<string, number[]>();
  const added = new Map<string, ModelImage>();
  for (const [name, value] of Object.entries(edit.values ?? {})) {
    const uniform = shader?.uniforms.get(name);
    if (uniform) values.set(name, numbersFor(uniform, value));
    else if (shader && hasSampler(shader, name))
      added.set(name, await readImage(editing, `${value}`));
    else throw noSuchValue(shader ? [shader] : [], name);
  }
  const chosen = chosenMaterials(editing, edit.material);
  const pictures = new Map(Array.from(added, ([name, image]) => [name, images.push(image) - 1]));
  for (const at of chosen)
    materials[at] = { ...materials[at], shader: shader && { shader, values, pictures } };
}
