import { problemMakers } from "../../core/problem.ts";
import type { Catalogue } from "../../core/wording.ts";

export interface ParticleProblems {
  "too-many-emitters": { limit: number };
}

export const { failure } = problemMakers<ParticleProblems>();

export const particleMessages: Catalogue<ParticleProblems> = {
  "too-many-emitters": {
    en: "Particles cannot last at more than {limit} points. For a point that moves, use a burst, or start them on an actor.",
    zh: "粒子不能在超过 {limit} 个点上持续发射。如果这个点会移动，请改用迸发，或让演员来发射。",
  },
};
