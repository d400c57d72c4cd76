import { powerOf } from "../../../../extensions/turbowarp/audio/sound-loudness.ts";

export const loudness = (): number => Math.sqrt(powerOf(stage.target()));
