import type { Palette } from "../shared/block.ts";
import { actors } from "./blocks/actors/actors.ts";
import { chasing } from "./blocks/actors/chasing.ts";
import { motion } from "./blocks/actors/motion.ts";
import { properties } from "./blocks/actors/properties.ts";
import { bones } from "./blocks/animation/bones.ts";
import { borrowing } from "./blocks/animation/borrowing.ts";
import { madeClips } from "./blocks/animation/made-clips.ts";
import { markers } from "./blocks/animation/markers.ts";
import { matrices } from "./blocks/animation/matrices.ts";
import { mixing } from "./blocks/animation/mixing.ts";
import { playback } from "./blocks/animation/playback.ts";
import { models } from "./blocks/assets/models.ts";
import { names } from "./blocks/assets/names.ts";
import { basics } from "./blocks/basics.ts";
import { camera } from "./blocks/camera/camera.ts";
import { drawing } from "./blocks/camera/drawing.ts";
import { lights } from "./blocks/looks/lights.ts";
import { looks } from "./blocks/looks/looks.ts";
import { materials } from "./blocks/looks/materials.ts";
import { scenery } from "./blocks/looks/scenery.ts";
import { rays } from "./blocks/sensing/rays.ts";
import { sensing } from "./blocks/sensing/sensing.ts";
import type { Engine } from "./engine.ts";

const sections = [
  basics,
  models,
  drawing,
  actors,
  motion,
  properties,
  chasing,
  playback,
  mixing,
  markers,
  bones,
  borrowing,
  madeClips,
  looks,
  materials,
  camera,
  sensing,
  rays,
  lights,
  scenery,
  names,
  matrices,
];

export const palette: Palette<Engine> = {
  id: "rig3d",
  name: { en: "Rig3D", zh: "Rig3D" },
  color: "#0c8599",
  sections,
};
