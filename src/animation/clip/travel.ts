import type { Moment } from "../jobs/sample-channel.ts";

/** A move along x, y and z, and then a turn about Y in radians, at `YAW`. */
export type Travel = Float64Array;

export const YAW = 3;

export const newTravel = (): Travel => new Float64Array(4);

/** How a clip carries its model, from where it starts. */
export interface TravelTrack {
  /** The node whose animation does the carrying. */
  readonly node: number;
  /** From the clip's start to its end. */
  readonly whole: Travel;
  measure(out: Travel, moment: Moment): void;
}

/** Goes on from the end of `sum` by `part`, which is in the space that `sum` has turned to. */
export function appendTravel(sum: Travel, part: Travel): void {
  const sin = Math.sin(sum[YAW]);
  const cos = Math.cos(sum[YAW]);
  sum[0] += cos * part[0] + sin * part[2];
  sum[1] += part[1];
  sum[2] += cos * part[2] - sin * part[0];
  sum[YAW] += part[YAW];
}

/** Makes a travel the one that leads back from its end. */
export function invertTravel(travel: Travel): void {
  const sin = Math.sin(travel[YAW]);
  const cos = Math.cos(travel[YAW]);
  const x = travel[0];
  travel[0] = sin * travel[2] - cos * x;
  travel[1] = -travel[1];
  travel[2] = -sin * x - cos * travel[2];
  travel[YAW] = -travel[YAW];
}

/** Writes a travel that is made `times` over, as the chord of the circle that it goes round. */
export function repeatTravel(out: Travel, [x, y, z, yaw]: Travel, times: number): void {
  const half = Math.sin(yaw / 2);
  const scale = Math.abs(half) < 1e-9 ? times : Math.sin((times * yaw) / 2) / half;
  const bend = Math.abs(half) < 1e-9 ? 0 : ((times - 1) * yaw) / 2;
  out[0] = scale * (Math.cos(bend) * x + Math.sin(bend) * z);
  out[1] = times * y;
  out[2] = scale * (Math.cos(bend) * z - Math.sin(bend) * x);
  out[YAW] = times * yaw;
}
