import type { Scene } from "../../../world/scene.ts";
import { FEATURE } from "../device/programs.ts";
import { FADED, NOT_IN_WORLD } from "../draw-list.ts";
import type { Frame } from "../frame.ts";
import { GroupPass } from "./group-pass.ts";

/** Draws what hides all that is behind it, and then its outlines. */
export class OpaquePass extends GroupPass {
  static isNeeded = ({ list }: Frame): boolean => list.draws > 0;

  draw({ list, shadedFeatures, outputFeatures }: Frame, { environment }: Scene): void {
    this.drawGroups(list, shadedFeatures, NOT_IN_WORLD | FADED);
    if (environment.on.outlines)
      this.drawGroups(list, FEATURE.OUTLINE | outputFeatures, NOT_IN_WORLD | FADED);
  }
}
