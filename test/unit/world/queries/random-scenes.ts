// Seeded models and scenes, and answers to queries that look at every vertex of every actor.
import { vec3 } from "gl-matrix";
import { Matrix4, Ray as ThreeRay, Triangle, Vector3 } from "three";
import { BoneOffsets } from "../../../../src/animation/modifiers/bone-offsets.ts";
import { MorphOverrides } from "../../../../src/animation/modifiers/morph-overrides.ts";
import { emptyBox, includeMovedBox, includePoints, isEmptyBox } from "../../../../src/core/box.ts";
import { IDENTITY } from "../../../../src/core/math.ts";
import { buildModel } from "../../../../src/model/build-model.ts";
import { draftNode, emptyDraft } from "../../../../src/model/draft.ts";
import type { Actor } from "../../../../src/world/actor/actor.ts";
import { setAngles } from "../../../../src/world/actor/transform.ts";
import { IGNORES_RAYS, IgnoresRays } from "../../../../src/world/components/ignores-rays.ts";
import { posedPositions } from "../../../../src/world/queries/posed-geometry.ts";
import { Ray } from "../../../../src/world/queries/ray.ts";
import { Scene } from "../../../../src/world/scene.ts";
import { ShapeModels } from "../../../../src/world/shape-models.ts";
import { seeded } from "../../animation/jobs/random-rig.ts";

export const rayOf = (origin, direction) =>
  Object.assign(new Ray(), { origin, direction: vec3.normalize([0, 0, 0], direction) });

const JOINTS = 5;

/** A chain of joints with loose triangles: skinned, morphed, rigid and instanced. */
function randomModel(random) {
  const spread = (size, count = 3) => Array.from({ length: count }, () => (random() - 0.5) * size);
  const turn = () => {
    const parts = spread(1, 4);
    return parts.map((part) => part / Math.hypot(...parts));
  };
  const each = (count, make) => Array.from({ length: count }, (_, at) => make(at)).flat();
  const mesh = (triangles, { skinned = false, morphs = 0 } = {}) => {
    const corners = () => {
      const middle = spread(2);
      return each(3, () => vec3.add([], middle, spread(1)));
    };
    // The last three vertices belong to no triangle.
    const vertices = triangles * 3 + 3;
    const weights = () => {
      const raw = spread(2, 4).map((weight, slot) => (slot ? Math.max(0, weight) : 0.3));
      return raw.map((weight) => weight / raw.reduce((a, b) => a + b));
    };
    const moves = () => each(vertices, (at) => (at % 30 < 6 ? spread(1) : [0, 0, 0]));
    const primitive = {
      mode: "triangles",
      material: -1,
      uvs: [],
      indices: Uint32Array.from({ length: triangles * 3 }, (_, at) => at),
      positions: Float32Array.from(each(triangles + 1, corners)),
      targets: each(morphs, () => ({ positions: Float32Array.from(moves()) })),
      ...(skinned && {
        joints: Uint16Array.from({ length: vertices * 4 }, () => random() * JOINTS),
        weights: Float32Array.from(each(vertices, weights)),
      }),
    };
    return { name: "", primitives: [primitive], morphNames: each(morphs, (at) => `m${at}`) };
  };
  const copies = Float32Array.from(each(12, () => [...spread(3, 4), ...turn(), ...spread(1, 4)]));
  const channel = (node, path, value) => ({
    node,
    path,
    interpolation: "LINEAR",
    times: Float32Array.of(0, 1, 2),
    values: Float32Array.from(each(3, value)),
  });
  const clip = (name, reach) => ({
    name,
    start: 0,
    end: 2,
    markers: [],
    channels: [
      channel(0, "translation", () => spread(reach)),
      ...each(JOINTS, (node) => channel(node, "rotation", turn)),
    ],
  });
  return buildModel({
    ...emptyDraft(),
    nodes: [
      ...each(JOINTS, (node) => draftNode({ parent: node - 1, translation: spread(0.6) })),
      draftNode({ mesh: 0, skin: 0 }),
      draftNode({ mesh: 1, parent: 2 }),
      draftNode({ mesh: 2, parent: 3, scale: [-1, 0.5, 1] }),
      draftNode({ mesh: 3, parent: 1, copies }),
    ],
    skins: [
      {
        joints: Int32Array.from({ length: JOINTS }, (_, joint) => joint),
        inverseBinds: Float32Array.from(each(JOINTS, () => [...IDENTITY])),
      },
    ],
    meshes: [mesh(40, { skinned: true, morphs: 2 }), mesh(15, { morphs: 1 }), mesh(20), mesh(2)],
    clips: [clip("near", 1), clip("far", 25)],
  });
}

/** A scene that `change` alters in one of the ways that blocks can. */
export function randomScene(seed: number) {
  const random = seeded(seed);
  const anyOf = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const spread = (size) => [0, 0, 0].map(() => (random() - 0.5) * size);
  const scene = new Scene();
  const shapes = new ShapeModels(scene);
  for (const name of ["a", "b"]) scene.addModel(name, randomModel(random));
  let made = 0;
  const place = (actor) => {
    actor.position.set(spread(actor.parent ? 4 : 30));
    setAngles(actor, ...spread(360));
  };
  const create = () => {
    const name = `actor${made++}`;
    if (random() < 0.3) place(shapes.createActor(name, "box", [1, 2, 3]));
    else place(scene.createActor(name, anyOf([null, ...scene.models.values()])));
  };
  const anyNode = ({ resource }) => Math.floor(random() * resource.model.nodes.count);
  const ofAnyActor = [
    create,
    place,
    place,
    (actor) => {
      vec3.add(actor.position, actor.position, spread(0.5));
      actor.moved();
    },
    (actor) => {
      actor.scale.set(spread(2).map((size) => size + Math.sign(size) / 2));
      actor.moved();
    },
    (actor) => (actor.shown = random() < 0.7),
    (actor) => actor.setComponent(IgnoresRays, random() < 0.3 ? IGNORES_RAYS : null),
    (actor) => scene.actors.size > 20 && scene.deleteActor(actor),
    (actor) => scene.actors.size < 40 && place(scene.copyActor(actor, `actor${made++}`)),
    (actor) => actor.setParent(null),
    (actor, parent = anyOf(scene.actorList)) => {
      if (actor.contains(parent)) return;
      scene.attach(actor, parent, parent.resource && random() < 0.7 ? anyNode(parent) : -1);
      place(actor);
    },
    () => scene.advance(random()),
    () => random() < 0.1 && scene.addModel(anyOf(["a", "b"]), randomModel(random)),
  ];
  const ofAnimatedActor = [
    ({ skeleton }) => skeleton.animator.play(anyOf(skeleton.rig.model.clips), "loop", random()),
    ({ skeleton }) => skeleton.modifier(BoneOffsets).set(1, "move", spread(40)),
    ({ skeleton }) => skeleton.releaseNode(-1),
    ({ skeleton }) =>
      skeleton.modifier(MorphOverrides).set(anyOf(skeleton.rig.model.morphs), [random()]),
    (actor) => actor.showMeshInstances([Math.floor(random() * 4)], random() < 0.6),
  ];
  while (scene.actors.size < 25) create();
  const change = () => {
    const actor = anyOf(scene.actorList);
    if (actor.resource?.model.clips.length && random() < 0.4) anyOf(ofAnimatedActor)(actor);
    else anyOf(ofAnyActor)(actor);
  };
  return { scene, random, anyOf, spread, change };
}

export const lineOf = (actor: Actor | null): Actor[] =>
  actor ? [actor, ...lineOf(actor.parent)] : [];

const shownSubmeshes = ({ skeleton, shownMeshes }: Actor) =>
  skeleton?.rig.skinPalette.submeshes.filter(({ meshInstance }) => shownMeshes[meshInstance]) ?? [];

export function worldTriangles(actor: Actor): Triangle[] {
  const matrix = new Matrix4().fromArray(actor.world);
  return shownSubmeshes(actor).flatMap((submesh) => {
    const points = posedPositions(actor.skeleton!, submesh);
    const corners = Array.from(submesh.primitive.indices, (vertex) =>
      new Vector3().fromArray(points, vertex * 3).applyMatrix4(matrix),
    );
    return corners.flatMap((corner, at) =>
      at % 3 ? [] : new Triangle(corner, corners[at + 1], corners[at + 2]),
    );
  });
}

export function slowHit(triangles: Map<Actor, Triangle[]>, ray: Ray, ignored?: Actor) {
  const reference = new ThreeRay(new Vector3(...ray.origin), new Vector3(...ray.direction));
  const point = new Vector3();
  let nearest = null;
  for (const [actor, own] of triangles) {
    const passes = (link) => !link.shown || link === ignored || link.component(IgnoresRays);
    if (lineOf(actor).some(passes)) continue;
    for (const triangle of own) {
      if (!reference.intersectTriangle(triangle.a, triangle.b, triangle.c, false, point)) continue;
      const distance = point.distanceTo(reference.origin);
      if (nearest && distance >= nearest.distance) continue;
      const normal = triangle.getNormal(new Vector3());
      if (normal.dot(reference.direction) > 0) normal.negate();
      nearest = { actor: actor.name, distance, normal: normal.toArray() };
    }
  }
  return nearest;
}

export function slowBounds(root: Actor, actors: readonly Actor[]) {
  const bounds = emptyBox();
  for (const actor of actors) {
    const line = lineOf(actor);
    const below = line.slice(0, line.indexOf(root));
    if (!line.includes(root) || below.some((link) => !link.shown)) continue;
    const box = emptyBox();
    for (const submesh of shownSubmeshes(actor))
      includePoints(box, posedPositions(actor.skeleton!, submesh));
    if (!isEmptyBox(box)) includeMovedBox(bounds, box, 0, actor.world, 0);
  }
  return bounds;
}
