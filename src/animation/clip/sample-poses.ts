import type { Clip, Model } from "../../model/model.ts";
import { channelOffset } from "../../model/pose.ts";
import { sampleChannel } from "../jobs/sample-channel.ts";
import { ModelSpace } from "../model-space.ts";

/** Reads a clip's pose at its start, and after each of `steps` even steps up to its end. */
export function samplePoses<Value>(
  model: Model,
  { channels, start, end }: Clip,
  steps: number,
  read: (space: ModelSpace) => Value,
): Value[] {
  const space = new ModelSpace(model);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const moment = { time: start + ((end - start) * step) / steps };
    for (const channel of channels)
      sampleChannel(space.pose, channelOffset(model, channel), channel, moment);
    space.update();
    return read(space);
  });
}
