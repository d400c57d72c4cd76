import { memoize } from "../../../src/core/memoize.ts";
import { type ClientPoint, isOnSpriteButton, postMouse } from "./stage-mouse.ts";
import { buttonAt, isInStickArea, layoutSize, type Place } from "./touch-layout.ts";

/** The editor picks a sprite up after a move of this many pixels. Until then, it could be either. */
export const SPRITE_DRAG_PIXELS = 3;

/** It keeps the role that it landed with until it lifts. */
interface Finger {
  readonly role: "stick" | "button" | "sprite" | "look";
  /** The bit of the button that it holds, or 0. */
  readonly button: number;
  readonly start: Place;
  readonly landed: ClientPoint;
  place: Place;
  hasMoved: boolean;
}

/**
 * Tells the fingers on the stage apart. TurboWarp takes the first one for the mouse, and any that
 * lifts for its release. So while touch controls are in use with it, the events are kept from
 * TurboWarp, and the mouse is given to the finger that needs it.
 */
class StageTouches {
  /** The touch controls that the project reads now. */
  readonly offered = { stick: false, buttons: 0 };
  readonly fingers = new Map<number, Finger>();
  /** Running totals of one finger's drags, in stage units, and of the logarithms of pinches. */
  readonly totals = { x: 0, y: 0, zoom: 0 };
  /** The buttons that were pressed since someone last cleared this. */
  pressed = 0;
  /** Whether the player is thought to be using a touch screen. */
  isInUse = matchMedia("(pointer: coarse)").matches;
  private mouse: Finger | null = null;
  private hasTakenOver = false;

  constructor(private readonly runtime: VM.Runtime) {
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"] as const) {
      runtime.renderer.canvas.addEventListener(type, (event) => this.handle(event), {
        capture: true,
        passive: false,
      });
    }
  }

  get isLooking(): boolean {
    if (this.fingers.size === 0) return false;
    const looking = this.withRole("look");
    return looking.length === 1 && looking[0].hasMoved;
  }

  private withRole(role: Finger["role"]): Finger[] {
    return [...this.fingers.values()].filter((finger) => finger.role === role);
  }

  private handle(event: TouchEvent): void {
    const { type, changedTouches, touches } = event;
    for (const touch of Array.from(changedTouches)) {
      if (type === "touchstart") this.land(touch);
      else if (type === "touchmove") this.move(touch);
      else this.lift(touch, type === "touchcancel");
    }
    // TurboWarp hears of the last finger, which ends its own drag and lets it start sound.
    if (!Array.from(touches).some(({ target }) => target === event.target))
      this.hasTakenOver = false;
    if (!this.hasTakenOver) return;
    event.stopImmediatePropagation();
    if (event.cancelable) event.preventDefault();
  }

  private land(touch: Touch): void {
    const { runtime, offered, fingers } = this;
    const [size, place] = [layoutSize(runtime), this.placeOf(touch)];
    const hasControls = offered.stick || offered.buttons !== 0;
    const button = buttonAt(place, size, offered.buttons);
    let role: Finger["role"] = "look";
    if (button) role = "button";
    else if (hasControls && isOnSpriteButton(runtime, touch)) role = "sprite";
    else if (offered.stick && isInStickArea(place, size) && this.withRole("stick").length === 0)
      role = "stick";
    const landed = { clientX: touch.clientX, clientY: touch.clientY };
    const finger = { role, button, start: place, landed, place, hasMoved: false };
    fingers.set(touch.identifier, finger);
    this.isInUse = true;
    this.pressed |= button;
    const isControl = role === "button" || role === "stick";
    this.hasTakenOver ||= isControl || (hasControls && fingers.size > 1);
    if (isControl || (role === "look" && this.mouse)) return;
    this.mouse = finger;
    if (!this.hasTakenOver) return;
    // Only a mouse that was up can click.
    runtime.ioDevices.mouse.postData({ isDown: false });
    postMouse(runtime, touch, true);
  }

  private move(touch: Touch): void {
    const { runtime, totals } = this;
    const finger = this.fingers.get(touch.identifier);
    if (!finger) return;
    if (finger === this.mouse && this.hasTakenOver) postMouse(runtime, touch);
    const { landed, place: from } = finger;
    const way = Math.hypot(touch.clientX - landed.clientX, touch.clientY - landed.clientY);
    finger.hasMoved ||= way > SPRITE_DRAG_PIXELS;
    if (!finger.hasMoved) return;
    const to = (finger.place = this.placeOf(touch));
    if (finger.role !== "look") return;
    const other = this.withRole("look").find((each) => each !== finger)?.place;
    if (other) {
      const spread = ({ x, y }: Place): number => Math.hypot(x - other.x, y - other.y) || 1;
      totals.zoom += Math.log(spread(from) / spread(to));
    } else {
      const scale = runtime.stageWidth / layoutSize(runtime).x;
      totals.x += (to.x - from.x) * scale;
      totals.y += (to.y - from.y) * scale;
    }
  }

  private lift(touch: Touch, isCancelled: boolean): void {
    // A finger that landed before anyone listened is unknown, and is TurboWarp's mouse.
    const finger = this.fingers.get(touch.identifier) ?? null;
    this.fingers.delete(touch.identifier);
    if (finger !== this.mouse) return;
    this.mouse = null;
    if (this.hasTakenOver || isCancelled) postMouse(this.runtime, touch, false);
  }

  private placeOf({ clientX, clientY }: ClientPoint): Place {
    const { left, bottom, width, height } = this.runtime.renderer.canvas.getBoundingClientRect();
    const size = layoutSize(this.runtime);
    return { x: ((clientX - left) / width) * size.x, y: ((bottom - clientY) / height) * size.y };
  }
}

/** It starts to listen on first use, and the camera and the touch controls share it. */
export const touchesOn = memoize((runtime: VM.Runtime) => new StageTouches(runtime));
