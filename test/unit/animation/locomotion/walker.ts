// An actor that is animated by how it moves, and a measure of how much its feet slide.
import { mat4, vec3 } from "gl-matrix";
import type { Model } from "../../../../src/model/model.ts";
import type { Actor } from "../../../../src/world/actor/actor.ts";
import { World } from "../../../../src/world/world.ts";

export const newWorld = () =>
  new World({
    viewport: { width: 480, height: 360 },
    queueEvents() {},
    runEventScripts() {},
    finishDrawing() {},
    report(error) {
      throw error;
    },
  });

export function walker(model: Model, world = newWorld()) {
  world.scene.addModel("hero", model);
  const actor = world.scene.actors.get("hero");
  const locomotion = world.locomotion.of(actor);
  locomotion.start();
  const shift = (way: number[], scale = 1) => {
    vec3.scaleAndAdd(actor.position, actor.position, way, scale);
    actor.moved();
  };
  /** Moves it as a script would, once a frame. Gives the clips that led, in order. */
  function go(velocity: number[], seconds: number, each?: () => void, fps = 30) {
    const names = [];
    for (let frame = 0; frame < Math.round(seconds * fps); frame++) {
      world.advance(1 / fps);
      shift(velocity, 1 / fps);
      each?.();
      const name = actor.skeleton.animator.clip?.name;
      if (name !== names.at(-1)) names.push(name);
    }
    return names;
  }
  const { animator, rig } = actor.skeleton;
  return { world, actor, animator, rig, locomotion, shift, go };
}

/** For each foot, the vertices that are low now, skinned and in the world. */
function footVertices(actor: Actor): () => vec3[][] {
  const { skinPalette, model } = actor.skeleton.rig;
  const place = (submesh, vertex: number) => {
    const { primitive, jointBones, rigidBone } = submesh;
    const { palette } = actor.skeleton;
    const local = primitive.positions.subarray(vertex * 3, vertex * 3 + 3);
    const sum = [0, 0, 0];
    for (let slot = vertex * 4; slot < vertex * 4 + (jointBones ? 4 : 1); slot++) {
      const weight = jointBones ? primitive.weights[slot] : 1;
      if (weight === 0) continue;
      const bone = jointBones ? jointBones[primitive.joints[slot]] : rigidBone;
      vec3.scaleAndAdd(
        sum,
        sum,
        vec3.transformMat4([], local, palette.subarray(bone * 16)),
        weight,
      );
    }
    return vec3.transformMat4(sum, sum, actor.world);
  };
  const all = skinPalette.submeshes
    .filter(
      ({ meshInstance }) =>
        !/Sword|Shield/.test(model.nodes.names[model.meshInstances[meshInstance].node]),
    )
    .flatMap((submesh) =>
      Array.from({ length: submesh.primitive.positions.length / 3 }, (_, vertex) => {
        return { submesh, vertex, y: place(submesh, vertex)[1] - actor.position[1] };
      }),
    );
  const top = all.reduce((most, { y }) => Math.max(most, y), 0);
  const low = all.filter(({ y }) => y < top * 0.05);
  const toModel = mat4.invert([], actor.world);
  const sideOf = ({ submesh, vertex }) =>
    Math.sign(vec3.transformMat4([], place(submesh, vertex), toModel)[0]);
  const feet = [1, -1].map((side) => low.filter((each) => sideOf(each) === side));
  return () => feet.map((foot) => foot.map(({ submesh, vertex }) => place(submesh, vertex)));
}

/**
 * The planted foot's mean speed over the ground, as a share of the actor's. A foot is followed by
 * its lowest vertex, while that is within `reach` of the floor. Where both feet are, the slower is
 * the planted one: the knight swings the other through the floor. With `bothFeet`, every foot that is
 * down counts, unless it is overtaking the body. Call it while the actor stands.
 */
export function slideMeter(
  { actor, go }: ReturnType<typeof walker>,
  reach: number,
  bothFeet = false,
) {
  const read = footVertices(actor);
  return (velocity: number[], seconds = 2, fps = 60): number => {
    go(velocity, 0.8, undefined, fps);
    const slides = [];
    const start = vec3.clone(actor.position);
    let before = read();
    const measure = () => {
      const now = read();
      const speeds = now.flatMap((foot, side) => {
        const heights = foot.map((place, at) => Math.max(place[1], before[side][at][1]));
        const at = heights.indexOf(Math.min(...heights));
        const [x, , z] = vec3.subtract([], foot[at], before[side][at]);
        const overtakes = vec3.dot([x * fps, 0, z * fps], velocity) > vec3.squaredLength(velocity);
        const isDown = heights[at] - actor.position[1] < reach;
        return isDown && !(bothFeet && overtakes) ? Math.hypot(x, z) * fps : [];
      });
      if (bothFeet) slides.push(...speeds);
      else if (speeds.length > 0) slides.push(Math.min(...speeds));
      before = now;
    };
    go(velocity, seconds, measure, fps);
    const speed = vec3.distance(actor.position, start) / seconds;
    // NaN if no foot was ever planted, which fails any comparison.
    return slides.reduce((sum, slide) => sum + slide, 0) / slides.length / speed;
  };
}
