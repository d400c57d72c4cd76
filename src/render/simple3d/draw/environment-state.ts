import { linearToSrgb } from "../../../core/color.ts";
import type { Vector3 } from "../../../core/math.ts";
import type { Environment } from "../../../world/environment/environment.ts";
import type { Settings } from "../host/host.ts";
import type { Daylight } from "../material/shading.ts";

export type FogSettings = Omit<Settings, "clearColor" | "setGlobalColor">;

/** As much of an environment as Simple3D can show, as it was at one moment. */
export class EnvironmentState {
  /** The same object for as long as the colours stay, since a new one bakes every mesh again. */
  readonly daylight: Daylight;
  readonly fog: FogSettings | null = null;
  private readonly fogColor: Vector3;

  constructor({ sun, ambient, on, fog }: Environment, before?: EnvironmentState) {
    this.daylight = before?.hasLight(sun, ambient) ? before.daylight : { sun, ambient };
    this.fogColor = fog.color;
    if (!on.fog) return;
    const [RED, GREEN, BLUE] = fog.color.map(linearToSrgb);
    this.fog = {
      setFogEnabled: { STATE: true },
      setFogColor: { RED, GREEN, BLUE },
      setFogDistance: { NEAR: fog.near, FAR: fog.far },
      setFogPosition: { SPACE: "view space", X: 0, Y: 0, Z: 0 },
    };
  }

  matches({ sun, ambient, on, fog }: Environment): boolean {
    if (!this.hasLight(sun, ambient)) return false;
    if (!this.fog) return !on.fog;
    const { NEAR, FAR } = this.fog.setFogDistance;
    return on.fog && fog.near === NEAR && fog.far === FAR && same(fog.color, this.fogColor);
  }

  private hasLight(sun: Vector3, ambient: Vector3): boolean {
    return same(sun, this.daylight.sun) && same(ambient, this.daylight.ambient);
  }
}

/** By value: a block in a loop sets the same colour anew in each frame. */
const same = (a: Vector3, b: Vector3): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
