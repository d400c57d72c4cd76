import { MATRIX } from "../../../core/math.ts";
import type { Actor } from "../../../world/actor/actor.ts";

type Pose = Pick<NonNullable<Actor["skeleton"]>, "palette" | "morphWeights" | "mayTurnInsideOut">;

/** What drawing reads from an actor. */
export interface DrawnActor extends Readonly<
  Pick<Actor, "resource" | "world" | "tint" | "materialSet" | "chosenMeshes" | "shownMeshes">
> {
  readonly skeleton: Pose | null;
}

/** An actor as it was at its draw block. It can be used again for any actor of the same model. */
export class ActorSnapshot implements DrawnActor {
  readonly world = new Float32Array(MATRIX);
  readonly tint = new Float32Array(4);
  readonly skeleton: { -readonly [Key in keyof Pose]: Pose[Key] };
  resource!: Actor["resource"];
  materialSet!: Actor["materialSet"];
  chosenMeshes!: Actor["chosenMeshes"];
  shownMeshes!: Actor["shownMeshes"];

  constructor(sample: Actor) {
    const { palette, morphWeights } = sample.skeleton!;
    this.skeleton = {
      palette: new Float32Array(palette.length),
      morphWeights: new Float32Array(morphWeights.length),
      mayTurnInsideOut: false,
    };
  }

  copy(actor: Actor): this {
    const { palette, morphWeights, mayTurnInsideOut } = actor.skeleton!;
    this.skeleton.palette.set(palette);
    this.skeleton.morphWeights.set(morphWeights);
    this.skeleton.mayTurnInsideOut = mayTurnInsideOut;
    this.world.set(actor.world);
    this.tint.set(actor.tint);
    this.resource = actor.resource;
    this.materialSet = actor.materialSet;
    this.chosenMeshes = actor.chosenMeshes;
    this.shownMeshes = actor.shownMeshes;
    return this;
  }
}
