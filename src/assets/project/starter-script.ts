import type { Clip, Model } from "../../model/model.ts";
import { plainName } from "../store/store.ts";
import type { PlainBlock } from "./script-writer.ts";

export const EXTENSION_ID = "rig3d";

export const GREEN_FLAG: PlainBlock = { opcode: "event_whenflagclicked" };

export const loadBlock = (SOURCE: string, NAME: string): PlainBlock => ({
  opcode: `${EXTENSION_ID}_loadModel`,
  texts: { SOURCE, NAME },
});

/** The names of clips that look right when they loop, best first. */
const IDLE_NAMES = [/^idle$/i, /idle|待机/i];
const LOOPING_NAMES = [/^walk$/i, /^walk/i, /walk|走/i, ...IDLE_NAMES];

/** Mixamo gives a character's T-pose as a clip of two frames. */
const MAX_POSE_SECONDS = 0.1;

const listedClips = ({ clips }: Model): Clip[] =>
  clips.filter(({ name, hidden }) => !hidden && name === plainName(name));

const named = (patterns: readonly RegExp[], clips: readonly Clip[]): Clip[] =>
  patterns.flatMap((pattern) => clips.filter(({ name }) => pattern.test(name)));

export const idleClip = (model: Model): Clip | undefined =>
  named(IDLE_NAMES, listedClips(model))[0];

/** The clip to show a model with. Failing a known name, it is the first that moves. */
export function openingClip(model: Model): Clip | undefined {
  const listed = listedClips(model);
  const moving = listed.filter(({ start, end }) => end > start);
  const liked = named(LOOPING_NAMES, moving);
  const lasting = moving.filter(({ start, end }) => end - start > MAX_POSE_SECONDS);
  return [...liked, ...lasting, ...moving, ...listed][0];
}

/** Loads a model, plays a clip if one is given, and draws all actors for ever. */
export function starterScript(
  source: string,
  NAME: string,
  CLIP?: string,
  { hidesSprite = false } = {},
): PlainBlock[] {
  const play = (CLIP: string): PlainBlock => ({
    opcode: `${EXTENSION_ID}_playAnimation`,
    texts: { CLIP, NAME },
  });
  return [
    GREEN_FLAG,
    ...(hidesSprite ? [{ opcode: "looks_hide" }] : []),
    loadBlock(source, NAME),
    ...(CLIP === undefined ? [] : [play(CLIP)]),
    { opcode: "control_forever", body: [{ opcode: `${EXTENSION_ID}_drawAll` }] },
  ];
}
