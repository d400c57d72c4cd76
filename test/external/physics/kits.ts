// Real kit pieces and heroes in a world with physics.
import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { folderAsset } from "../../../src/assets/io/folder-asset.ts";
import { readModel } from "../../../src/formats/read-model.ts";
import { setAngles } from "../../../src/world/actor/transform.ts";
import { findMeshInstances } from "../../../src/world/mesh-visibility.ts";
import { SHARED_MODELS } from "../../../tools/harness/folders.ts";
import { sharedModel } from "../../support/shared-models.ts";
import { put, Yard } from "../../unit/physics/yard.ts";

export const HEROES = ["KayKit-Knight", "Kenney-Character"];
const PIECES = [
  ...["barrel_large", "floor_tile_large", "pillar", "stairs"].map((name) => `dungeon/${name}`),
  ...["torch_mounted", "wall", "wall_corner", "wall_doorway"].map((name) => `dungeon/${name}`),
  ...["brick", "coin", "platform-medium"].map((name) => `platformer/${name}`),
  ...["platform-large", "platform-grass-large-round"].map((name) => `platformer/${name}`),
];

/** The top of a floor tile. */
export const FLOOR = 0.05;

const models = new Map();

export async function loadKits() {
  const paths = [
    ...HEROES.map((name) => [name, sharedModel(name).path]),
    ...PIECES.map((name) => [basename(name), join(SHARED_MODELS, `../assets/${name}.glb`)]),
  ];
  for (const [name, path] of paths) {
    const read = (file) => readFile(join(dirname(path), file));
    const { follow } = await folderAsset(basename(path), read);
    models.set(name, await readModel({ bytes: await readFile(path), follow }));
  }
}

export class KitYard extends Yard {
  private count = 0;

  piece(model: string, at: number[], heading = 0, kind = "solid") {
    const { scene } = this;
    if (!scene.models.has(model)) scene.addModel(model, models.get(model));
    const actor = scene.createActor(`${model} ${++this.count}`, scene.models.get(model));
    setAngles(actor, 0, heading, 0);
    return this.make(put(actor, ...at), kind);
  }

  hero(model: string, at: number[]) {
    return this.piece(model, at, 0, "character");
  }

  /** A square of tiles, each 4 across, around the origin. */
  tiles(across: number) {
    for (let tile = 0; tile < across ** 2; tile++) {
      const [x, z] = [tile % across, Math.floor(tile / across)].map((n) => 4 * n - 2 * across + 2);
      this.piece("floor_tile_large", [x, 0, z], 90 * tile);
    }
  }

  openDoorway(at: number[]) {
    const doorway = this.piece("wall_doorway", at);
    const [door] = findMeshInstances(doorway.resource, "wall_doorway_door");
    doorway.showMeshInstances([door], false);
  }
}
