// From what was dropped or chosen to one file that `loadModel` can read.
import type { Dropped } from "../../extensions/rig3d/editor/dialog/dropped.ts";
import { endingOf } from "../../src/formats/file-type.ts";

/** With no model among them, any file will do: loading it says what it is. */
export const mainFileOf = (dropped: Dropped, endings: readonly string[]): File | undefined =>
  [
    ...endings.flatMap((ending) => [...dropped].filter(([path]) => endingOf(path) === ending)),
    ...dropped,
  ].at(0)?.[1];

const partsFromEnd = (path: string): string[] =>
  path.normalize().toLowerCase().split(/[\\/]/).reverse();

function decoded(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** The file whose path ends most like the URI. A file picker keeps names but not folders. */
function sideFileFor(uri: string, dropped: Dropped): File | undefined {
  const wanted = partsFromEnd(decoded(uri));
  let best = { shared: 0, file: undefined as File | undefined };
  for (const [path, file] of dropped) {
    const parts = partsFromEnd(path);
    let shared = 0;
    while (shared < wanted.length && wanted[shared] === parts[shared]) shared++;
    if (shared > best.shared) best = { shared, file };
  }
  return best.file;
}

function dataUrlOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** A .gltf with its side files put inside. What is broken or missing is left for loading to name. */
export async function withSideFiles(main: File, dropped: Dropped): Promise<Blob> {
  if (dropped.size < 2 || !/\.gltf$/i.test(main.name)) return main;
  let gltf: { buffers?: unknown; images?: unknown } | null;
  try {
    gltf = JSON.parse(await main.text());
  } catch {
    return main;
  }
  for (const resource of [gltf?.buffers, gltf?.images].flat() as ({ uri?: unknown } | null)[]) {
    if (typeof resource?.uri !== "string" || resource.uri.startsWith("data:")) continue;
    const file = sideFileFor(resource.uri, dropped);
    if (file) resource.uri = await dataUrlOf(file);
  }
  return new Blob([JSON.stringify(gltf)]);
}
