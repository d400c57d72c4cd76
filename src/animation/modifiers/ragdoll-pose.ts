import type { Model } from "../../model/model.ts";
import type { WorkingPose } from "../jobs/working-pose.ts";
import type { PoseModifier } from "./pose-modifier.ts";

export type PoseDriver = Pick<PoseModifier, "apply">;

/** A ragdoll's place among the modifiers. The physics extension supplies the pose. */
export class RagdollPose implements PoseModifier {
  readonly mirrors = false;
  private driver: PoseDriver | null = null;

  constructor(
    _model: Model,
    private readonly changed: () => void,
  ) {}

  get staysInBounds(): boolean {
    return !this.driver;
  }

  /** Null gives the pose back to the animation. */
  drive(driver: PoseDriver | null): void {
    this.driver = driver;
    this.changed();
  }

  apply(working: WorkingPose): void {
    this.driver?.apply(working);
  }

  /** A copy's body gives it a driver of its own. */
  copyFrom(): void {}
}
