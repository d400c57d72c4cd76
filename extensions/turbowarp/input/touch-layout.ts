// Where the touch controls are. A place counts to the right and up from the stage's lower left
// corner, in units of which the stage's shorter side has 360.
import { BUTTONS } from "../../../src/world/input/player-input.ts";

export interface Place {
  readonly x: number;
  readonly y: number;
}

/** How far a finger moves to tilt the stick fully. */
export const STICK_RADIUS = 36;
export const STICK_HOME: Place = { x: 62, y: 62 };
export const BUTTON_RADIUS = 28;

/** `icon` is an SVG path around the button's middle. */
export const TOUCH_BUTTONS = [
  { bit: BUTTONS.jump, fromRight: 100, y: 40, icon: "M-10 0L0-10L10 0M-10 11L0 1L10 11" },
  { bit: BUTTONS.action, fromRight: 44, y: 76, icon: "M0-12V12M-10-6L10 6M-10 6L10-6" },
  { bit: BUTTONS.run, fromRight: 44, y: 144, icon: "M0-10L10 0L0 10M-11-10L-1 0L-11 10" },
] as const;

/** The stage's upper right corner. */
export function layoutSize({ stageWidth, stageHeight }: VM.Runtime): Place {
  const scale = 360 / Math.min(stageWidth, stageHeight);
  return { x: stageWidth * scale, y: stageHeight * scale };
}

/** The bit of the button at a place, among `offered`, or 0. A thumb may miss by a little. */
export const buttonAt = ({ x, y }: Place, size: Place, offered: number): number =>
  TOUCH_BUTTONS.find(
    (button) =>
      button.bit & offered &&
      Math.hypot(size.x - button.fromRight - x, button.y - y) < BUTTON_RADIUS + 5,
  )?.bit ?? 0;

/** The stick jumps under a finger that lands in the lower two thirds of the left half. */
export const isInStickArea = ({ x, y }: Place, size: Place): boolean =>
  x < size.x / 2 && y < (size.y * 2) / 3;
