// Inputs that name a file. They give the text, as it may be a URL that takes time to fetch.
import { type NameArgument, text } from "../../shared/block.ts";
import { storedFileNames } from "../assets/project-store.ts";
import { asTyped } from "./name-input.ts";

interface PictureScope {
  readonly pictures: { names(): string[] };
}

export const storedFileInput = (): NameArgument<{ runtime: VM.Runtime }, string> => ({
  ...text(),
  resolve: asTyped,
  suggestions: storedFileNames,
});

/** A costume, a stored image or a URL. */
export const pictureInput = (example: string): NameArgument<PictureScope, string> => ({
  ...text(example),
  resolve: asTyped,
  suggestions: (scope) => scope.pictures.names(),
});
