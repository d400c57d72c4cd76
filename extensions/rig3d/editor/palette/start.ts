import type { Engine } from "../../engine.ts";

export function startPalette(_engine: Engine): void {}
