// Costumes and sounds, as project.json lists them and as files of the .sb3.
import { createHash } from "node:crypto";
import type { Costume, TargetSource } from "./source.ts";

export type Files = Record<string, Uint8Array>;

const BLANK: Costume = {
  name: "blank",
  svg: '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2" viewBox="0 0 2 2"/>',
};

export const costumesOf = ({ costumes = [] }: TargetSource): readonly Costume[] =>
  costumes.length > 0 ? costumes : [BLANK];

function store(files: Files, name: string, bytes: Uint8Array, dataFormat: string): object {
  const assetId = createHash("md5").update(bytes).digest("hex");
  const md5ext = `${assetId}.${dataFormat}`;
  files[md5ext] = bytes;
  return { name, assetId, md5ext, dataFormat };
}

/** Adds a target's assets to `files`, and gives their entries. */
export function storeAssets(target: TargetSource, files: Files): object {
  const costumes = costumesOf(target).map((costume) => ({
    ...("svg" in costume
      ? store(files, costume.name, Buffer.from(costume.svg), "svg")
      : // At any other resolution, Scratch resamples the picture.
        { ...store(files, costume.name, costume.png, "png"), bitmapResolution: 2 }),
    rotationCenterX: costume.center?.[0],
    rotationCenterY: costume.center?.[1],
  }));
  const sounds = (target.sounds ?? []).map(({ name, wav }) => store(files, name, wav, "wav"));
  return { currentCostume: 0, costumes, sounds, volume: 100 };
}
