import type { Engine } from "../../engine.ts";

export function startNamePickers(_engine: Engine): void {}
