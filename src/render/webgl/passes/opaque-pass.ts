import type { Scene } from "../../../world/scene.ts";
import { FEATURE } from "../device/programs.ts";
import { FADED, SHADOW_ONLY } from "../draw-list.ts";
import type { Frame } from "../frame.ts";
import { GroupPass } from "./group-pass.ts";

/** Draws what hides all that is behind it, and then its outlines. */
export class OpaquePass extends GroupPass {
  static isNeeded = ({ list }: Frame): boolean => list.draws > 0;

  draw({ list, shadedFeatures, outputFeatures }: Frame, { environment }: Scene): void {
    this.drawGroups(list, shadedFeatures, SHADOW_ONLY | FADED);
    if (environment.on.outlines)
      this.drawGroups(list, FEATURE.OUTLINE | outputFeatures, SHADOW_ONLY | FADED);
  }
}
