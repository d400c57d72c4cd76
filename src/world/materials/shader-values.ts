// The numbers of shaders' uniforms. They travel with each actor's instance data and not with its
// materials, so that actors that differ only in them are drawn together.
import { srgbToLinear } from "../../core/color.ts";
import type { Material } from "../../model/material.ts";
import type { MaterialShader, ShaderUniform } from "../../model/material-shader.ts";

/** Where the uniforms of all of a material set's shaders are, in one row of floats. */
export interface ShaderLayout {
  readonly shaders: readonly (MaterialShader | undefined)[];
  /** Where each material's start. */
  readonly starts: readonly number[];
  /** The row before blocks set any of it. */
  readonly initial: Float32Array;
  readonly leavesBounds: boolean;
  /** A level of detail cannot know where such a shader needs its vertices. */
  readonly movesVertices: boolean;
}

const forShader = ({ isColor, width }: ShaderUniform, given: readonly number[]): number[] =>
  given.map((each, at) => (isColor && at % width < 3 ? srgbToLinear(each) : each));

function write(
  row: Float32Array,
  start: number,
  { at, width, count }: ShaderUniform,
  numbers: readonly number[],
): void {
  for (let column = 0; column < count; column++)
    for (let part = 0; part < width; part++)
      row[start + at + column * 4 + part] = numbers[column * width + part];
}

/** Undefined where no material has a shader. */
export function shaderLayoutOf(materials: readonly Material[]): ShaderLayout | undefined {
  const shaders = materials.map(({ shader }) => shader?.shader);
  if (!shaders.some(Boolean)) return undefined;
  let size = 0;
  const starts = shaders.map(
    (shader) => (size += shader?.valuesSize ?? 0) - (shader?.valuesSize ?? 0),
  );
  const initial = new Float32Array(size);
  materials.forEach(({ shader: use, baseColor }, position) =>
    use?.shader.uniforms.forEach((uniform, name) => {
      const given = use.values.get(name) ?? uniform.initial;
      write(initial, starts[position], uniform, given ? forShader(uniform, given) : baseColor);
    }),
  );
  return {
    shaders,
    starts,
    initial,
    leavesBounds: shaders.some((each) => each?.leavesBounds),
    movesVertices: shaders.some((each) => each?.leavesBounds || each?.written.has("VERTEX")),
  };
}

/** One uniform of the shader on one material. */
export interface UniformPlace {
  readonly material: number;
  readonly shader: MaterialShader;
  readonly uniform: ShaderUniform;
}

interface Entry extends UniformPlace {
  given: readonly number[];
  numbers: readonly number[];
}

interface Restyled {
  restyled(): void;
}

/** What blocks have set, for a model or, as a component, for an actor. */
export class ShaderValues {
  constructor(
    private readonly owner: Restyled,
    private entries: Entry[] = [],
  ) {}

  set(place: UniformPlace, given: readonly number[]): void {
    const { material, uniform } = place;
    const numbers = uniform.isColor ? forShader(uniform, given) : given;
    const entry = this.entries.find(
      (each) => each.material === material && each.uniform === uniform,
    );
    if (!entry) this.entries.push({ ...place, given, numbers });
    else [entry.given, entry.numbers] = [given, numbers];
    this.owner.restyled();
  }

  forget(test: (place: UniformPlace) => boolean = () => true): void {
    if (!this.entries.some(test)) return;
    this.entries = this.entries.filter((each) => !test(each));
    this.owner.restyled();
  }

  /** A shader has been read again. Its uniforms that still have their types keep their values. */
  replaceShader(earlier: MaterialShader, shader: MaterialShader): void {
    for (const entry of this.entries.filter((each) => each.shader === earlier)) {
      const uniform = shader.uniforms.get(entry.uniform.name);
      if (uniform?.type === entry.uniform.type)
        this.set({ material: entry.material, shader, uniform }, entry.given);
    }
    this.forget((each) => each.shader === earlier);
  }

  /** Writes over the layout's row, which is at `start` in `floats`. */
  writeTo(floats: Float32Array, start: number, { shaders, starts }: ShaderLayout): void {
    for (let index = 0; index < this.entries.length; index++) {
      const { material, shader, uniform, numbers } = this.entries[index];
      if (shaders[material] === shader) write(floats, start + starts[material], uniform, numbers);
    }
  }

  copy(twin: Restyled): ShaderValues {
    return new ShaderValues(
      twin,
      this.entries.map((entry) => ({ ...entry })),
    );
  }

  rebind(): void {
    this.forget();
  }
}
