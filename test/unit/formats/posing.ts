import type { Model } from "../../../src/model/model.ts";
import { isAnimatedMaterial, PosedMaterial } from "../../../src/world/materials/posed-material.ts";
import { Scene } from "../../../src/world/scene.ts";

const isFinite = (value: unknown): boolean =>
  typeof value === "object"
    ? Object.values(value!).every(isFinite)
    : typeof value !== "number" || Number.isFinite(value);

/** Throws unless a model gives finite numbers at rest, and while each clip fades in from the last. */
export function checkPosing(model: Model): void {
  const scene = new Scene();
  scene.addModel("model", model);
  const actor = scene.actorList[0];
  const skeleton = actor.skeleton!;
  for (const clip of [undefined, ...model.clips]) {
    if (clip) {
      skeleton.animator.play(clip, "loop", 0.5);
      skeleton.animator.advance({ seconds: 0.37 });
    }
    const { palette, morphWeights } = skeleton;
    const materials = model.materials.flatMap((material, position) => {
      if (!isAnimatedMaterial(model, position)) return [];
      const posed = new PosedMaterial(model, position, material);
      posed.update(morphWeights, 0);
      return posed.material;
    });
    const isSound =
      palette.every(Number.isFinite) &&
      morphWeights.every(Number.isFinite) &&
      isFinite(materials) &&
      actor.shownMeshes.every((shown) => shown <= 1);
    if (!isSound) throw new Error(`The pose is not finite in ${clip?.name ?? "the default pose"}.`);
  }
}
