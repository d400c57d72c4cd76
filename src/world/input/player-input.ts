import { headingOf } from "../actor/transform.ts";
import type { CameraController } from "../camera/camera-controller.ts";

/** Each button is one bit of a mask. */
export const BUTTONS = { jump: 1, action: 2, run: 4 } as const;

/** A touch control goes away once no script has read it for this long. */
const IDLE_SECONDS = 1;
/** What a frame counts as while the project stands still, so that the controls go away then too. */
const STILL_FRAME_SECONDS = 1 / 30;
/** How long the player must let go before a camera swings behind the actor again. */
const SWING_DELAY_SECONDS = 0.5;

/** What all devices say together. Each one adds to it. */
export interface InputState {
  /** To the right and forward. */
  x: number;
  y: number;
  held: number;
  /** The buttons that went down since the last poll, even if they are up again. */
  pressed: number;
}

/** Keys, gamepads and fingers. */
export interface InputDevices {
  poll(state: InputState): void;
  /** Says which touch controls the project reads. */
  offer(stick: boolean, buttons: number): void;
  dispose(): void;
}

/** Where the player steers and what they press, the same for every script in a frame. */
export class PlayerInput {
  private devices: InputDevices | null = null;
  private readonly state: InputState = { x: 0, y: 0, held: 0, pressed: 0 };
  private lastHeading: number | null = null;
  private usedButtons = 0;
  /** The seconds since each of these last happened. */
  private readonly since = { stick: Infinity, button: Infinity, steering: Infinity };

  constructor(private readonly camera: CameraController) {}

  /** Does nothing if it has started. */
  start(listen: () => InputDevices): this {
    if (this.devices) return this;
    this.devices = listen();
    this.poll();
    this.state.pressed = 0;
    return this;
  }

  stop(): void {
    const { since, state } = this;
    this.devices?.dispose();
    this.devices = this.lastHeading = null;
    this.usedButtons = state.x = state.y = state.held = state.pressed = 0;
    since.stick = since.button = since.steering = Infinity;
    this.camera.holdSwing(false);
  }

  update(seconds: number): void {
    const { devices, since, state } = this;
    if (!devices) return;
    devices.offer(since.stick < IDLE_SECONDS, since.button < IDLE_SECONDS ? this.usedButtons : 0);
    since.stick += seconds || STILL_FRAME_SECONDS;
    since.button += seconds || STILL_FRAME_SECONDS;
    this.poll();
    // At a low frame rate, one frame is longer than the delay.
    const steersOn = since.steering === 0 && (state.x !== 0 || state.y !== 0);
    since.steering += seconds;
    this.camera.holdSwing(steersOn || since.steering < SWING_DELAY_SECONDS);
  }

  /** `amount` is from 0 to 1, and the others are from -1 to 1. */
  stick(part: "x" | "y" | "amount"): number {
    const { state } = this;
    this.since.stick = 0;
    return part === "amount" ? Math.min(1, Math.hypot(state.x, state.y)) : state[part];
  }

  /**
   * The world heading that the player steers in, where forward is away from the camera. At rest it
   * keeps its last value, so that an actor that faces it does not turn back.
   */
  heading(): number {
    const { camera, state } = this;
    if (this.stick("amount") === 0) return (this.lastHeading ??= camera.heading());
    // A camera that swung behind the actor would turn this heading, and so the actor, without end.
    this.since.steering = 0;
    camera.holdSwing(true);
    return (this.lastHeading = camera.heading() - headingOf(state.x, state.y));
  }

  button(name: keyof typeof BUTTONS, when: "held" | "pressed"): boolean {
    this.usedButtons |= BUTTONS[name];
    this.since.button = 0;
    return (this.state[when] & BUTTONS[name]) !== 0;
  }

  private poll(): void {
    const { state } = this;
    const heldBefore = state.held;
    state.x = state.y = state.held = state.pressed = 0;
    this.devices!.poll(state);
    state.pressed |= state.held & ~heldBefore;
    state.held |= state.pressed;
    const excess = Math.max(1, Math.hypot(state.x, state.y));
    state.x /= excess;
    state.y /= excess;
  }
}
