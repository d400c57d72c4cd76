import type { Engine } from "../engine.ts";

export function startFileDrops(_engine: Engine): void {}
