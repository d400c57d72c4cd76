import { problemMakers } from "../../src/core/problem.ts";
import type { Catalogue } from "../../src/core/wording.ts";

interface PhysicsBlockProblems {
  "rig3d-missing": { version: string };
  "rig3d-of-another-release": { version: string; other: string };
  "physics-cannot-start": { reason: string };
  "not-a-character": { name: string };
  "not-a-moving-body": { name: string };
  "own-target": { name: string; target: string };
  "body-value-out-of-range": { value: number; min: number; max: number };
}

export const { failure } = problemMakers<PhysicsBlockProblems>();

export const physicsBlockMessages: Catalogue<PhysicsBlockProblems> = {
  "rig3d-missing": {
    en: "Rig3D Physics needs Rig3D. Add rig3d.js {version} to this project too.",
    zh: "Rig3D 物理需要 Rig3D。请把 rig3d.js {version} 也添加到这个作品里。",
  },
  "rig3d-of-another-release": {
    en: "Rig3D Physics {version} cannot work with Rig3D {other}. Add rig3d.js and rig3d-physics.js from the newer release, save the project, and reload the page.",
    zh: "Rig3D 物理 {version} 不能与 Rig3D {other} 一起使用。请添加较新版本的 rig3d.js 和 rig3d-physics.js，保存作品，再刷新页面。",
  },
  "physics-cannot-start": {
    en: "Physics could not start ({reason}). Save your work, close other tabs and reload the page, or use a newer browser.",
    zh: "物理无法启动（{reason}）。请保存作品，关闭其他标签页后刷新页面，或使用较新的浏览器。",
  },
  "not-a-character": {
    en: '"{name}" is not a character. Make it a character first.',
    zh: "“{name}”不是行走者。请先把它设为行走者。",
  },
  "not-a-moving-body": {
    en: 'Physics does not move "{name}". Make it dynamic or a character first.',
    zh: "物理不会移动“{name}”。请先把它设为活动物体或行走者。",
  },
  "own-target": {
    en: '"{name}" cannot find its way to "{target}", which moves with it. Choose another actor as its target.',
    zh: "“{name}”无法寻路到“{target}”，因为它会跟着一起移动。请选择另一个演员作为目标。",
  },
  "body-value-out-of-range": {
    en: "{value} cannot be used here. Use a number from {min} to {max}.",
    zh: "这里不能使用 {value}。请使用 {min} 到 {max} 之间的数。",
  },
};
