import { BUTTONS, type InputState } from "../../../src/world/input/player-input.ts";

/** A stick at rest is seldom quite in the middle. */
const DEAD_ZONE = 0.2;
/** Positions in the Gamepad standard's layout. */
const [A, B, X, UP, DOWN, LEFT, RIGHT] = [0, 1, 2, 12, 13, 14, 15];

/** Adds a stick's tilt, which grows from 0 at the edge of the dead zone to 1. */
export function addTilt(sum: { x: number; y: number }, x: number, y: number): void {
  const length = Math.hypot(x, y);
  if (!(length > DEAD_ZONE)) return;
  const scale = (Math.min(1, length) - DEAD_ZONE) / (1 - DEAD_ZONE) / length;
  sum.x += x * scale;
  sum.y += y * scale;
}

function gamepads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // A page that embeds the project may forbid gamepads.
    return [];
  }
}

/** Adds every gamepad's left stick, direction pad and buttons. */
export function pollGamepads(state: InputState): void {
  for (const pad of gamepads()) {
    if (!pad) continue;
    const down = (button: number): number => Number(pad.buttons[button]?.pressed ?? false);
    addTilt(state, pad.axes[0], -pad.axes[1]);
    state.held |= (down(A) * BUTTONS.jump) | (down(X) * BUTTONS.action) | (down(B) * BUTTONS.run);
    if (pad.mapping !== "") addTilt(state, down(RIGHT) - down(LEFT), down(UP) - down(DOWN));
  }
}

/** Adds every right stick. In an unknown layout those axes may be triggers, which rest at -1. */
export function pollRightSticks(sum: { x: number; y: number }): void {
  for (const pad of gamepads())
    if (pad && pad.mapping !== "") addTilt(sum, pad.axes[2], -pad.axes[3]);
}
