import { type Moment, sampleChannel } from "../../src/animation/jobs/sample-channel.ts";
import type { Channel, Clip, Model } from "../../src/model/model.ts";
import { channelOffset, NODE_STRIDE } from "../../src/model/pose.ts";

interface Tracks {
  /** By node: its translation, rotation and scale channels. */
  readonly transforms: Map<number, Channel[]>;
  readonly weights: Map<number, Channel>;
}

const NO_TRACKS: Tracks = { transforms: new Map(), weights: new Map() };
const sampled = new Float32Array(NODE_STRIDE);

function tracksOf({ channels }: Clip): Tracks {
  const tracks: Tracks = { transforms: new Map(), weights: new Map() };
  for (const channel of channels) {
    const { node, path } = channel;
    if (path === "weights") tracks.weights.set(node, channel);
    else tracks.transforms.set(node, [...(tracks.transforms.get(node) ?? []), channel]);
  }
  return tracks;
}

/** A model's active clip and its time. It only answers: scripts copy its samples to the pose. */
export class Playhead {
  clip: Clip | undefined;
  time = 0;
  private tracks = NO_TRACKS;
  private readonly knownTracks = new Map<Clip, Tracks>();
  private readonly moment: Moment = { time: 0 };

  constructor(private readonly model: Model) {}

  activate(clip: Clip): void {
    if (!this.knownTracks.has(clip)) this.knownTracks.set(clip, tracksOf(clip));
    this.clip = clip;
    this.tracks = this.knownTracks.get(clip)!;
  }

  hasTrack(node: number): boolean {
    return this.tracks.transforms.has(node);
  }

  /** The node's transform now, at rest where it has no channel. The next call reuses it. */
  sample(node: number): Float32Array {
    const first = node * NODE_STRIDE;
    for (let at = 0; at < NODE_STRIDE; at++) sampled[at] = this.model.rest[first + at];
    for (const channel of this.tracks.transforms.get(node) ?? []) {
      sampleChannel(sampled, channelOffset(this.model, channel) - first, channel, this.now());
    }
    return sampled;
  }

  /** Overwrites the node's morph weights, if the clip moves them. */
  sampleWeights(weights: Float32Array, node: number): Float32Array {
    const channel = this.tracks.weights.get(node);
    if (channel) sampleChannel(weights, 0, channel, this.now());
    return weights;
  }

  /** Every clip loops from 0 to its end, backwards too. */
  private now(): Moment {
    const duration = this.clip!.end;
    const remainder = duration > 0 ? this.time % duration : 0;
    this.moment.time = remainder < 0 ? remainder + duration : remainder;
    return this.moment;
  }
}
