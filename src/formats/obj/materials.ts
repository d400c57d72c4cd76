import type { Problem } from "../../core/problem.ts";
import type { Material } from "../../model/material.ts";
import { checkLimit } from "../limits.ts";
import { type ClassicMaterial, PLAIN_MATERIAL, toMaterial } from "../polygons/classic-material.ts";
import type { Reading } from "../polygons/reading.ts";
import { fileNameOf, placesOf, type TextureFiles } from "../polygons/texture-files.ts";
import { parseMtl } from "./parse-mtl.ts";
import { warning } from "./problems.ts";

/** What exporters write for faces that have no material. */
const NO_MATERIAL = /^(\(null\)|none|default)$/i;

async function readLibrary(
  path: string,
  files: TextureFiles,
): Promise<ClassicMaterial[] | undefined> {
  // Blender once wrote underscores here for the spaces in a name.
  for (const place of new Set([path, path.replace(/_/g, " ")].flatMap(placesOf))) {
    const bytes = await files.fileAt(place);
    if (bytes) return parseMtl(bytes, place.slice(0, place.lastIndexOf("/") + 1));
  }
  return undefined;
}

/** The materials called `names`. `lines` are the OBJ file's `mtllib` lines. */
export async function readMaterials(
  names: readonly string[],
  lines: readonly string[],
  files: TextureFiles,
  reading: Reading,
): Promise<{ materials: Material[]; warnings: Problem[] }> {
  checkLimit("materials", names.length);
  const known = new Map<string, ClassicMaterial>();
  const lost: string[] = [];
  // A line may name several libraries, and a name may hold spaces.
  const paths = lines
    .flatMap((line) => line.replace(/(\.mtl"?)\s+/gi, "$1\n").split("\n"))
    .map((path) => path.replace(/^"(.*)"$/, "$1"));
  for (const path of new Set(names.length > 0 ? paths.filter(Boolean) : [])) {
    reading.budget.spend("images", 1);
    const library = await readLibrary(path, files);
    if (!library) lost.push(fileNameOf(path));
    for (const each of library ?? []) if (!known.has(each.name)) known.set(each.name, each);
    checkLimit("materials", known.size);
  }

  const unknown = names.filter((name) => !known.has(name) && !NO_MATERIAL.test(name));
  const warnings: Problem[] = [];
  if (unknown.length > 0 && lost.length > 0) {
    warnings.push(warning("obj-library-missing", { names: lost }));
  } else if (unknown.length > 0)
    warnings.push(warning("obj-materials-missing", { names: unknown }));
  const materials = await Promise.all(
    names.map((name) => {
      const classic = known.get(name);
      return classic
        ? toMaterial(classic, files, reading)
        : { ...PLAIN_MATERIAL, name, fileName: name };
    }),
  );
  return { materials, warnings };
}
