import { rig3dAdding } from "./adding.ts";
import * as level from "./level-sides.ts";
import * as lights from "./lights.ts";
import * as memory from "./memory.ts";
import * as particles from "./particles.ts";
import * as queries from "./queries.ts";
import { rig3dRecoloring } from "./recoloring.ts";
import { rig3dReloading } from "./reloading.ts";
import { rig3dDrawn, rig3dFrame, rig3dLoading, rig3dPlainPosing, rig3dPosing } from "./rig3d.ts";
import * as scene from "./scene.ts";
import * as three from "./three.ts";

const trials = {
  rig3dAdding,
  rig3dDrawn,
  rig3dFrame,
  rig3dLoading,
  rig3dPlainPosing,
  rig3dPosing,
  rig3dRecoloring,
  rig3dReloading,
  ...level,
  ...lights,
  ...memory,
  ...particles,
  ...queries,
  ...scene,
  ...three,
};

export type Trials = typeof trials;

Object.assign(window, { trials });
