// Inputs that name a file. They give the text, as it may be a URL that takes time to fetch.
import { valueNamesOf } from "../../../src/formats/gdshader/uniform-values.ts";
import { text } from "../../shared/block.ts";
import { storedFileNames } from "../assets/project-store.ts";
import { asTyped, type NameInput } from "./name-input.ts";

interface PictureScope {
  readonly pictures: { names(): string[] };
}

export const storedFileInput = (): NameInput<string, never, { runtime: VM.Runtime }> => ({
  ...text("hero.glb"),
  takes: "storedFile",
  resolve: asTyped,
  suggestions: storedFileNames,
});

/** A costume, a stored image or a URL. */
export const pictureInput = (example: string): NameInput<string, never, PictureScope> => ({
  ...text(example),
  takes: "picture",
  resolve: asTyped,
  suggestions: (scope) => scope.pictures.names(),
});

/** Those, or an .hdr file. */
export const skyInput = (): NameInput<string, never, { skyPictures: { names(): string[] } }> => ({
  ...pictureInput("costume1"),
  takes: "skyPicture",
  resolve: asTyped,
  suggestions: (scope) => scope.skyPictures.names(),
});

interface ParticleScope {
  readonly particleEffects: { names(): string[] };
}

/** A built-in effect, a copy of one, a stored file or a URL. */
export const particlesInput = (example: string): NameInput<string, never, ParticleScope> => ({
  ...text(example),
  takes: "particles",
  resolve: asTyped,
  suggestions: (scope) => scope.particleEffects.names(),
});

/** One of ours by name, a stored file, a URL or a shader's text. */
export const shaderInput = (): NameInput<string, never, { shaders: { names(): string[] } }> => ({
  ...text("dissolve"),
  takes: "shader",
  resolve: asTyped,
  suggestions: (scope) => scope.shaders.names(),
});

/** A uniform's name. It offers those of the shaders that actors have now. */
export const shaderValueInput = (): NameInput<string> => ({
  ...text("amount"),
  takes: "shaderValue",
  resolve: asTyped,
  suggestions: ({ scene }) =>
    valueNamesOf(
      scene.actors.list.flatMap(
        (actor) => (actor.resource && actor.materialSet.shaderLayout?.shaders) ?? [],
      ),
    ),
});
