// Monitors and TurboWarp's settings, as project.json holds them.
import type { Scope } from "./scope.ts";
import type { Monitor, Settings } from "./source.ts";

/** TurboWarp keeps its settings in a comment on the stage. */
export function settingsComment(settings: Settings): string | undefined {
  const { framerate, width, height, highQualityPen: hq, maxClones } = settings;
  const runtimeOptions = maxClones === undefined ? undefined : { maxClones };
  const json = JSON.stringify({ framerate, runtimeOptions, hq, width, height });
  return json === "{}"
    ? undefined
    : `TurboWarp's settings for this project.\n${json} // _twconfig_`;
}

/** Every global gets a monitor, because "show variable" does nothing in a player without one. */
export function monitorsOf(stage: Scope, wanted: readonly Monitor[] = []): object[] {
  for (const { name } of wanted) {
    if (stage.find("variable", name) ?? stage.find("list", name)) continue;
    throw new Error(`The monitor "${name}" names no global variable or list.`);
  }
  const monitor = (name: string, id: string, isList: boolean): object => {
    const shown = wanted.find((each) => each.name === name);
    const { x = 5, y = 5, large, slider, visible = shown !== undefined } = shown ?? {};
    const place = { id, spriteName: null, x, y, width: 0, height: 0, visible };
    if (isList) {
      return {
        ...place,
        mode: "list",
        opcode: "data_listcontents",
        params: { LIST: name },
        value: [],
      };
    }
    return {
      ...place,
      mode: slider ? "slider" : large ? "large" : "default",
      opcode: "data_variable",
      params: { VARIABLE: name },
      value: 0,
      sliderMin: slider?.min ?? 0,
      sliderMax: slider?.max ?? 100,
      isDiscrete: slider?.whole ?? false,
    };
  };
  return [
    ...[...stage.own.variable].map(([name, { id }]) => monitor(name, id, false)),
    ...[...stage.own.list].map(([name, { id }]) => monitor(name, id, true)),
  ];
}
