import type { PlainBlock } from "./script-writer.ts";

export const EXTENSION_ID = "rig3d";

export const GREEN_FLAG: PlainBlock = { opcode: "event_whenflagclicked" };

export const loadBlock = (SOURCE: string, NAME: string): PlainBlock => ({
  opcode: `${EXTENSION_ID}_loadModel`,
  texts: { SOURCE, NAME },
});

/** Loads a model, plays a clip if one is given, and draws it for ever. */
export function starterScript(source: string, NAME: string, CLIP?: string): PlainBlock[] {
  const play = (CLIP: string): PlainBlock => ({
    opcode: `${EXTENSION_ID}_playAnimation`,
    texts: { CLIP, NAME },
  });
  return [
    GREEN_FLAG,
    loadBlock(source, NAME),
    ...(CLIP === undefined ? [] : [play(CLIP)]),
    { opcode: "control_forever", body: [{ opcode: `${EXTENSION_ID}_draw`, texts: { NAME } }] },
  ];
}
