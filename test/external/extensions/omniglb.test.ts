import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, it } from "vitest";
import { type RunningServer, startServer } from "../../../src/cli/server.ts";
import { SHARED_MODELS } from "../../../tools/harness/folders.ts";
import { type Json, packGlb } from "../../support/gltf-builder.ts";
import { describeWithSharedModels, sharedModels } from "../../support/shared-models.ts";
import { expectSameCorners } from "../../unit/extensions/omniglb/three-comparison.ts";

// three.js ignores a second joint set, and does not place joints that are outside the scene.
const NO_REFERENCE = ["Animation_Skin_12_Joints1", "Animation_Skin_06"];
const skinned = sharedModels.filter(
  ({ name, counts }) => counts.skins > 0 && !NO_REFERENCE.includes(name),
);

/** The file itself, or a .gltf and its buffers as one GLB. */
function asGlb(path: string): Uint8Array {
  if (!path.endsWith(".gltf")) return readFileSync(path);
  const json = JSON.parse(readFileSync(path, "utf8"));
  const buffers: Buffer[] = json.buffers.map(({ uri }: Json) =>
    uri.startsWith("data:")
      ? Buffer.from(uri.split(",")[1], "base64")
      : readFileSync(join(dirname(path), uri)),
  );
  for (const view of json.bufferViews) {
    view.byteOffset = (view.byteOffset ?? 0) + Buffer.concat(buffers.slice(0, view.buffer)).length;
    view.buffer = 0;
  }
  const binary = Buffer.concat(buffers);
  return packGlb({ ...json, buffers: [{ byteLength: binary.length }] }, binary);
}

describeWithSharedModels("OmniGLB's streams, skinned by Simple3D's rule", () => {
  let server: RunningServer;
  beforeAll(
    async () => void (server = await startServer({ port: 0, mounts: { "/": SHARED_MODELS } })),
  );
  afterAll(() => server.close());

  it.each(skinned)("put $name where three.js does", ({ name, main, path, counts }) =>
    expectSameCorners(asGlb(path), `${server.url}${name}/${main}`, counts),
  );
});
