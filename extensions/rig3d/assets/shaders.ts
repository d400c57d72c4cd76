import {
  isShaderText,
  readShader,
  shaderFromText,
} from "../../../src/formats/gdshader/read-shader.ts";
import { failure } from "../../../src/formats/gdshader/problems.ts";
import { shaderNames, stockShader } from "../../../src/formats/gdshader/stock-shaders.ts";
import type { MaterialShader } from "../../../src/model/material-shader.ts";
import type { World } from "../../../src/world/world.ts";
import { ResourceCache, type ResourceHost } from "./resource-cache.ts";

/** A script that joins a number into a shader's text makes a new one each time. */
const MAX_TEXTS = 256;

interface ShaderHost extends ResourceHost {
  readonly world: World;
  readonly display: { checkShader(shader: MaterialShader): void };
}

/** The shaders that blocks name. One that it gives has passed the GPU's compiler too. */
export class Shaders {
  private readonly files: ResourceCache<MaterialShader>;
  private readonly texts = new Map<string, MaterialShader | Error>();

  constructor(private readonly host: ShaderHost) {
    this.files = new ResourceCache(
      host,
      "shader",
      async (_bytes, name, asset) => this.checked(await readShader(asset, name)),
      (earlier, now) => host.world.materials.replaceShader(earlier, now),
    );
    host.onReset.add(() => this.texts.clear());
  }

  names(): string[] {
    return shaderNames(this.files.names());
  }

  /** Gives a promise only when it has to read a file. A stored file comes before one of ours. */
  get(source: string): MaterialShader | Promise<MaterialShader> {
    if (this.texts.has(source) || isShaderText(source)) return this.fromText(source);
    if (this.files.has(source)) return this.files.get(source);
    const stock = stockShader(source);
    if (!stock) throw failure("no-such-shader", { name: source, names: this.names() });
    return stock;
  }

  private fromText(text: string): MaterialShader {
    const { texts } = this;
    let result = texts.get(text);
    try {
      result ??= this.checked(shaderFromText(text));
    } catch (error) {
      result = error as Error;
    }
    // The one that has gone unused for longest comes first.
    texts.delete(text);
    if (texts.set(text, result).size > MAX_TEXTS) texts.delete(texts.keys().next().value!);
    if (result instanceof Error) throw result;
    return result;
  }

  private checked(shader: MaterialShader): MaterialShader {
    this.host.display.checkShader(shader);
    return shader;
  }
}
