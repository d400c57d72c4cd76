import { allChannels, splitChannels, targetKey } from "../../model/animated-properties.ts";
import type { Channel, Clip, Marker, PropertyChannel } from "../../model/model.ts";
import { isConstant } from "./clip-table.ts";

/**
 * One clip that plays several together, each at its own times. Where two key the same thing the
 * later one wins, unless it only holds still: exporters key every bone in every clip.
 */
export function joinClips(clips: readonly Clip[], name: string): Clip {
  const byTarget = new Map<string, Channel | PropertyChannel>();
  for (const channel of clips.flatMap(allChannels)) {
    const earlier = byTarget.get(targetKey(channel));
    if (!earlier || !isConstant(channel) || isConstant(earlier))
      byTarget.set(targetKey(channel), channel);
  }
  const markers = new Map<string, Marker>();
  for (const marker of clips.flatMap((clip) => clip.markers))
    markers.set(`${marker.time} ${marker.name}`, marker);
  return {
    name,
    fileName: name,
    ...splitChannels([...byTarget.values()]),
    start: clips.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: clips.reduce((most, { end }) => Math.max(most, end), -Infinity),
    markers: [...markers.values()].sort((a, b) => a.time - b.time),
  };
}
