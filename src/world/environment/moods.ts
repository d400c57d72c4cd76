import { linearColorOf } from "../../core/color.ts";
import type { Vector3 } from "../../core/math.ts";
import { Environment, FULL_AMBIENT, FULL_SUN, towardsSun } from "./environment.ts";
import { type ProceduralSky, type SkyImage, type SkyPart, withPicture } from "./sky-map.ts";

export type MoodName = "day" | "sunset" | "night" | "studio" | "plain";

type Mood = Pick<
  Environment,
  "sun" | "sunDirection" | "ambient" | "sky" | "skyMap" | "toneMapping" | "bloom"
>;

function light(color: number, strength: number): Vector3 {
  const [red, green, blue] = linearColorOf(color);
  return [red * strength, green * strength, blue * strength];
}

/** The colours are those of the top, the horizon, the bottom and the clouds. */
function outdoors(colors: number[], stars = 0): Pick<Mood, "sky" | "skyMap"> {
  const [top, horizon, bottom, clouds] = colors.map(linearColorOf);
  const skyMap: ProceduralSky = { top, horizon, bottom, clouds, stars };
  return { sky: { top, horizon }, skyMap };
}

const { sun, sunDirection, ambient, sky, skyMap, toneMapping, bloom } = new Environment();

const MOODS: Record<MoodName, Mood> = {
  day: {
    ...outdoors([0x5a9cf2, 0xd3e6fb, 0x9db4f5, 0xffffff]),
    sun: light(0xfffaf0, FULL_SUN),
    sunDirection: towardsSun(55, 50),
    ambient: light(0xe4e1ff, 2.15 * FULL_AMBIENT),
    toneMapping: "filmic",
    bloom: { strength: 0.35, threshold: 0.9 },
  },
  sunset: {
    ...outdoors([0x4a4f9e, 0xffb381, 0x8a5f9c, 0xff9f8f]),
    sun: light(0xffbe85, 1.5 * FULL_SUN),
    sunDirection: towardsSun(60, 22),
    ambient: light(0xecd0f5, 1.2 * FULL_AMBIENT),
    toneMapping: "filmic",
    bloom: { strength: 0.5, threshold: 0.8 },
  },
  night: {
    ...outdoors([0x080d2b, 0x2a3768, 0x111739, 0x39467a], 1),
    sun: light(0xa9c0ff, 0.5 * FULL_SUN),
    sunDirection: towardsSun(-40, 40),
    ambient: light(0x93a3ff, 0.55 * FULL_AMBIENT),
    toneMapping: "filmic",
    bloom: { strength: 0.7, threshold: 0.6 },
  },
  // The built-in surroundings are a studio's, with soft boxes for metal to show.
  studio: {
    sky: { top: linearColorOf(0x8b909c), horizon: linearColorOf(0xc9ccd4) },
    skyMap,
    sun: light(0xffffff, 0.7 * FULL_SUN),
    sunDirection: towardsSun(35, 50),
    ambient: light(0xffffff, 0.9 * FULL_AMBIENT),
    toneMapping: "filmic",
    bloom,
  },
  plain: { sun, sunDirection, ambient, sky, skyMap, toneMapping, bloom },
};

/** Leaves the ground, outlines, toon shading and the reach of fog and shadows as they are. */
export function setMood(environment: Environment, name: MoodName): void {
  const mood = MOODS[name];
  const { on } = Object.assign(environment, mood);
  environment.exposure = 1;
  environment.fog = { ...environment.fog, color: mood.sky.horizon };
  on.sky = on.shadows = name !== "plain";
  on.bloom = name !== "plain" && name !== "studio";
}

/** A mood's ambient light is its own sky's, so it gives way to a picture's, and is 100% again. */
export function setSkyPicture(
  environment: Environment,
  part: SkyPart,
  image: SkyImage | null,
): void {
  environment.skyMap = withPicture(environment.skyMap, part, image);
  if (!image) return;
  environment.on.sky = true;
  if (Object.values(MOODS).some((mood) => mood.ambient === environment.ambient))
    environment.ambient = ambient;
}
