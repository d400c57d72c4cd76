// Times reading GLB files: npx tsx bench/reading.ts FILE...
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { readModel } from "../src/formats/read-model.ts";
import { median } from "./trials/timing.ts";

const RUNS = 9;

async function medianMilliseconds(read: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await read();
    times.push(performance.now() - start);
  }
  return Number(median(times).toFixed(1));
}

// Node cannot decode images, and the other two readers leave them encoded.
const three = new GLTFLoader().register(() => ({
  name: "no-textures",
  loadTexture: () => Promise.resolve(null as never),
}));

const rows: Record<string, Record<string, number>> = {};
for (const path of process.argv.slice(2)) {
  const bytes = new Uint8Array(await readFile(path));
  rows[basename(path)] = {
    Rig3D: await medianMilliseconds(() => readModel({ bytes })),
    "three.js": await medianMilliseconds(() => three.parseAsync(bytes.buffer, "")),
    "glTF Transform": await medianMilliseconds(() => new NodeIO().readBinary(bytes)),
  };
}
console.table(rows);
