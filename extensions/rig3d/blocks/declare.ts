import type { Actor } from "../../../src/world/actor/actor.ts";
import { blockMaker, type Section } from "../../shared/block.ts";
import { actorInput, modelActorInput } from "../arguments/actors.ts";
import { clipInput, nodeInput } from "../arguments/model-parts.ts";
import { modelInput } from "../arguments/models.ts";
import { type NameInput, orEmpty } from "../arguments/name-input.ts";
import type { Engine } from "../engine.ts";

export const block = blockMaker<Engine>();

export type Rig3DSection = Section<Engine>;

/** The name that the palette's blocks use for a model and its first actor. */
export const HERO = "hero";

/** The inputs that most blocks have. */
export const NAME = actorInput(HERO);
export const OTHER = actorInput("hero2");
export const MODEL_ACTOR = modelActorInput(HERO);
export const MODEL = modelInput(HERO);
export const CLIP = clipInput("NAME");
export const NODE = nodeInput("NAME");

/** An empty name gives -1: the actor itself, or all of its nodes. */
export const optionalNode = (of: string, example = ""): NameInput<number, Actor> =>
  orEmpty(nodeInput(of, example), -1);
