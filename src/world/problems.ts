import { type NoValues, problemMakers } from "../core/problem.ts";
import type { Catalogue } from "../core/wording.ts";

export interface SceneProblems {
  "attach-cycle": { name: string; parent: string };
  "too-many-actors": { limit: number };
  "no-prefabs": { name: string };
  "no-such-prefab": { name: string; names: readonly string[] };
  "no-mesh-to-show": { name: string; mesh: string; names: readonly string[] };
  "clip-is-not-made": { name: string; clip: string };
  "ray-without-direction": NoValues;
  "bad-camera-distance": { distance: number };
}

export const { failure } = problemMakers<SceneProblems>();

export const sceneMessages: Catalogue<SceneProblems> = {
  "attach-cycle": {
    en: '"{name}" cannot be attached to "{parent}", because it would end up attached to itself. Choose another actor.',
    zh: "不能把“{name}”附加到“{parent}”上，因为它最终会附加到自己身上。请换一个演员。",
  },
  "too-many-actors": {
    en: "There cannot be more than {limit} actors. Delete those that you no longer need.",
    zh: "演员不能超过 {limit} 个。请删除不再需要的演员。",
  },
  "no-prefabs": {
    en: 'There is no prefab "{name}". Save an actor as a prefab first.',
    zh: "没有名为“{name}”的预制体。请先把一个演员保存为预制体。",
  },
  "no-such-prefab": {
    en: 'There is no prefab "{name}". These are saved: {names}.',
    zh: "没有名为“{name}”的预制体。已保存的有：{names}。",
  },
  "no-mesh-to-show": {
    en: '"{name}" has no mesh "{mesh}", and no node of that name with a mesh. Its meshes are: {names}.',
    zh: "“{name}”没有网格“{mesh}”，也没有带网格的同名节点。它的网格有：{names}。",
  },
  "clip-is-not-made": {
    en: '"{name}" already has an animation "{clip}" from a file. Choose a new name for yours.',
    zh: "“{name}”已经有来自文件的动画“{clip}”。请给你的动画取一个新名称。",
  },
  "ray-without-direction": {
    en: "The ray has no direction, because x, y and z are all 0. To cast it down, use x 0, y -1, z 0.",
    zh: "射线没有方向，因为 x、y、z 都是 0。要向下发射，请使用 x 0、y -1、z 0。",
  },
  "bad-camera-distance": {
    en: "The camera cannot be at distance {distance}. Use a number above 0.",
    zh: "摄像机的距离不能是 {distance}。请使用大于 0 的数。",
  },
};
