import { vec3 } from "gl-matrix";
import { expect, test } from "vitest";
import { SpringBones } from "../../../../src/animation/modifiers/spring-bones.ts";
import { setIkTarget } from "../../../../src/world/components/ik-targets.ts";
import { walker } from "../../animation/locomotion/walker.ts";
import { hero, positionIn, reexported } from "../../animation/skeletons.ts";
import { put, Yard } from "../../physics/yard.ts";

test.for([5, 144])(
  "at %i frames a second, a character that uses everything stands as before after each upset",
  (fps) => {
    const yard = new Yard(fps);
    yard.floor();
    const { actor, rig, world } = walker(hero, yard.world);
    yard.make(actor, "character");
    world.feet.set(actor as never, true);
    actor.skeleton.modifier(SpringBones).set(rig.findNode("Scarf"), 0.5);
    setIkTarget(actor, rig.findNode("Head"), "look", null, [0, 1.3, 1000]);
    const places = () => ["LeftFoot", "ScarfTip"].map((name) => positionIn(actor.skeleton, name));
    yard.run(1.5);
    const standing = places();
    const upsets = [
      () => [yard.walk(actor, 0, 4), yard.run(0.6), yard.walk(actor, 0, 0)],
      () => (yard.body(actor).jumpHeight = 1),
      () => put(actor, 3, 0, -3),
      () => world.advance(1e6),
      () => world.scene.addModel("hero", reexported(hero)),
    ];
    for (const upset of upsets) {
      upset();
      yard.run(2);
      expect(actor.skeleton.animator.clip.name, `${upset}`).toBe("Idle");
      // Breathing moves him a little.
      for (const [at, place] of places().entries())
        expect(vec3.distance(place, standing[at]), `${upset}`).toBeLessThan(0.06);
    }
    expect(yard.errors).toEqual([]);
  },
);
