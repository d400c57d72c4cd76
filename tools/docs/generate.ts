// npm run docs: writes the block reference and the pictures of blocks.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../build/paths.ts";
import { generatedFiles, PICTURES } from "./generated-files.ts";

const files = await generatedFiles();
rmSync(join(ROOT, PICTURES), { recursive: true, force: true });
mkdirSync(join(ROOT, PICTURES), { recursive: true });
for (const [path, text] of files) writeFileSync(join(ROOT, path), text);
console.log(`Wrote ${files.size} files in docs/.`);
