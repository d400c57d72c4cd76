import { loudnessOf } from "../../../../extensions/turbowarp/audio/sound-loudness.ts";

export const loudness = (): number => loudnessOf(stage.target());
