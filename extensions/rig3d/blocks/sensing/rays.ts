import { vec3 } from "gl-matrix";
import { channelOf } from "../../../../src/render/images.ts";
import { transformDirection, worldPosition } from "../../../../src/world/actor/transform.ts";
import { rayThrough } from "../../../../src/world/camera/projection.ts";
import { IGNORES_RAYS, IgnoresRays } from "../../../../src/world/components/ignores-rays.ts";
import type { ChannelReader } from "../../../../src/world/queries/cutouts.ts";
import { castRay, type Hit, pick } from "../../../../src/world/queries/picking.ts";
import { Ray } from "../../../../src/world/queries/ray.ts";
import { choice, menuOf, number } from "../../../shared/block.ts";
import { directionMenu, DIRECTIONS, XYZ } from "../../arguments/directions.ts";
import { orEmpty } from "../../arguments/name-input.ts";
import { tidy, tidyCoordinate } from "../../arguments/tidy.ts";
import { failure } from "../../problems.ts";
import { block, NAME, type Rig3DSection } from "../declare.ts";

const hitMenu = menuOf("hitProperty", {
  actor: { en: "actor", zh: "演员" },
  node: { en: "node", zh: "节点" },
  x: { en: "x", zh: "x 坐标" },
  y: { en: "y", zh: "y 坐标" },
  z: { en: "z", zh: "z 坐标" },
  distance: { en: "distance", zh: "距离" },
  normalX: { en: "normal x", zh: "法线 x" },
  normalY: { en: "normal y", zh: "法线 y" },
  normalZ: { en: "normal z", zh: "法线 z" },
});

const rayEffectMenu = menuOf("rayEffect", {
  pass: { en: "pass through", zh: "穿过" },
  hit: { en: "hit", zh: "击中" },
});

const PROPERTY = choice(hitMenu);
const NORMAL_AXES = ["normalX", "normalY", "normalZ"];
const ray = new Ray();

const readChannel: ChannelReader = (image, channel) =>
  channelOf(image, channel, Scratch.vm.renderer.gl);

function report(hit: Hit | null | undefined, property: string): string | number {
  if (property === "actor" || property === "node") return hit?.[property] ?? "";
  if (!hit) return 0;
  if (NORMAL_AXES.includes(property)) return tidy(hit.normal[NORMAL_AXES.indexOf(property)]);
  return property === "distance"
    ? tidy(hit.distance)
    : tidyCoordinate(hit.point, "xyz".indexOf(property));
}

export const rays: Rig3DSection = {
  blocks: [
    block({
      opcode: "underMouse",
      type: "reporter",
      text: { en: "[PROPERTY] under the mouse", zh: "鼠标下的 [PROPERTY]" },
      help: {
        en: "What the mouse points at, or an empty name and 0 if nothing.",
        zh: "鼠标指着的东西；什么都没指着时，名称为空，数为 0。",
      },
      args: { PROPERTY },
      miss: 0,
      run({ runtime, display, scene }, { PROPERTY }) {
        const { mouse } = runtime.ioDevices;
        const x = (2 * mouse.getScratchX()) / runtime.stageWidth;
        const y = (2 * mouse.getScratchY()) / runtime.stageHeight;
        return report(pick(scene, rayThrough(ray, display.view(), x, y), readChannel), PROPERTY);
      },
    }),
    block({
      opcode: "castRayFromActor",
      type: "command",
      text: {
        en: "cast ray [DIRECTION] from [HEIGHT] above [NAME]",
        zh: "从 [NAME] 上方 [HEIGHT] 处向 [DIRECTION] 发射射线",
      },
      help: {
        en: "Finds the first thing in one of an actor's own directions, apart from itself.",
        zh: "沿演员自己的某个方向，找到除它以外的第一个东西。",
      },
      args: { DIRECTION: choice(directionMenu, "down"), HEIGHT: number(1), NAME },
      run(engine, { DIRECTION, HEIGHT, NAME: actor }, target) {
        worldPosition(ray.origin, actor)[1] += HEIGHT;
        transformDirection(ray.direction, DIRECTIONS[DIRECTION], actor.world);
        vec3.normalize(ray.direction, ray.direction);
        engine.rayHits.set(target ?? engine, castRay(engine.scene, ray, actor));
      },
    }),
    block({
      opcode: "castRay",
      type: "command",
      text: {
        en: "cast ray from x [X] y [Y] z [Z] along x [DX] y [DY] z [DZ] ignoring [NAME]",
        zh: "从 x [X] y [Y] z [Z] 沿 x [DX] y [DY] z [DZ] 发射射线，忽略 [NAME]",
      },
      help: {
        en: "Finds the first thing along a line from a point.",
        zh: "从一个点出发，沿直线找到第一个东西。",
      },
      args: {
        ...XYZ,
        Y: number(10),
        DX: number(),
        DY: number(-1),
        DZ: number(),
        NAME: orEmpty(NAME, undefined),
      },
      run(engine, { X, Y, Z, DX, DY, DZ, NAME: ignored }, target) {
        vec3.set(ray.origin, X, Y, Z);
        vec3.normalize(ray.direction, vec3.set(ray.direction, DX, DY, DZ));
        if (vec3.length(ray.direction) === 0) throw failure("ray-without-direction");
        engine.rayHits.set(target ?? engine, castRay(engine.scene, ray, ignored));
      },
    }),
    block({
      opcode: "rayHasHit",
      type: "boolean",
      text: { en: "ray hit something?", zh: "射线击中了东西？" },
      help: {
        en: "Whether this sprite's last ray hit an actor.",
        zh: "这个角色的上一条射线是否击中了演员。",
      },
      run: (engine, _args, target) => Boolean(engine.rayHits.get(target ?? engine)),
    }),
    block({
      opcode: "rayHit",
      type: "reporter",
      text: { en: "[PROPERTY] where the ray hit", zh: "射线击中处的 [PROPERTY]" },
      help: {
        en: "What this sprite's last ray hit, and where. The normal is the way that the surface faces.",
        zh: "这个角色的上一条射线击中了什么，击中在哪里。法线是表面朝着的方向。",
      },
      args: { PROPERTY },
      miss: 0,
      run: (engine, { PROPERTY }, target) => report(engine.rayHits.get(target ?? engine), PROPERTY),
    }),
    block({
      opcode: "setRayEffect",
      type: "command",
      text: { en: "make rays [EFFECT] [NAME]", zh: "让射线 [EFFECT] [NAME]" },
      help: {
        en: "Chooses whether cast rays can hit an actor and its attachments.",
        zh: "选择射线能否击中演员及其附加物。",
      },
      args: { EFFECT: choice(rayEffectMenu), NAME },
      run(_, { EFFECT, NAME: actor }) {
        actor.setComponent(IgnoresRays, EFFECT === "hit" ? null : IGNORES_RAYS);
      },
    }),
  ],
};
