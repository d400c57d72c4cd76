import { libraryOf } from "../../src/animation/clip/animation-library.ts";
import type { Engine, Feature } from "./engine.ts";

/** The green flag clears markers and blends, so that editing their blocks leaves no old ones. */
export class AnimationReset implements Feature {
  constructor(private readonly engine: Engine) {}

  projectStarted(): void {
    for (const { rig } of this.engine.scene.models.values()) libraryOf(rig).reset();
  }
}
