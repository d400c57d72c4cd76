import type { Actor } from "../world/actor/actor.ts";
import { PlantedFeet } from "../world/feet/foot-planting.ts";
import type { Scene } from "../world/scene.ts";
import { drawAroundCamera } from "./draw-around-camera.ts";
import type { Renderer } from "./renderer.ts";

/**
 * Draws an actor, even a hidden one, and what is attached to it and shown. `inside` is the actor that
 * the main camera is in, if the picture is that camera's.
 */
export function drawTree(
  renderer: Renderer,
  root: Actor,
  scene: Scene,
  inside?: Actor | null,
): void {
  for (let actor: Actor | null = root; actor;) {
    const shown: boolean = actor.shown || actor === root;
    if (shown && actor.resource) {
      actor.component(PlantedFeet)?.catchUp();
      if (inside?.contains(actor)) drawAroundCamera(renderer, actor, scene);
      else renderer.draw(actor, scene);
    }
    if (shown) renderer.drawEffects?.(actor, scene, actor === inside);
    actor = actor.nextUnder(root, shown);
  }
}

export function drawScene(renderer: Renderer, scene: Scene, inside?: Actor | null): void {
  if (renderer.drawAll?.(scene, inside)) return;
  const actors = scene.actorList;
  for (let index = 0; index < actors.length; index++) {
    const actor = actors[index];
    if (actor.shown && !actor.parent) drawTree(renderer, actor, scene, inside);
  }
}
