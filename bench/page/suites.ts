import { drawn, frames, loading, posing } from "./beside-three.ts";
import { bloom } from "./bloom.ts";
import { level } from "./level.ts";
import { lights } from "./lights.ts";
import { crowds, reloading, scene } from "./own-costs.ts";
import { particles } from "./particles.ts";
import type { Plan } from "./plan.ts";
import { queries } from "./queries.ts";
import { recoloring } from "./recoloring.ts";

/** The suites that run on any characters. Each gives Markdown. */
export const suites: Record<string, (plan: Plan) => Promise<string>> = {
  drawn,
  level,
  posing,
  frames,
  loading,
  reloading,
  crowds,
  scene,
  queries,
  lights,
  bloom,
  particles,
  recoloring,
};
