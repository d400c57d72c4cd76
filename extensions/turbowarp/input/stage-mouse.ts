import { spriteBlocksOf } from "../project-blocks.ts";

/** A mouse event or a touch. */
export interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
}

/** Puts Scratch's mouse at a point of the page, or in the stage's middle, and may press or lift it. */
export function postMouse(runtime: VM.Runtime, at: ClientPoint | null, isDown?: boolean): void {
  const { left, top, width, height } = runtime.renderer.canvas.getBoundingClientRect();
  const [x, y] = at ? [at.clientX - left, at.clientY - top] : [width / 2, height / 2];
  runtime.ioDevices.mouse.postData({ x, y, canvasWidth: width, canvasHeight: height, isDown });
}

/** A sprite that only decorates, such as a frame around the picture, is no button. */
const isButton = (target: VM.RenderedTarget): boolean =>
  target.draggable ||
  Object.values(spriteBlocksOf(target)).some(
    ({ opcode, fields }) =>
      opcode === "event_whenthisspriteclicked" || fields.TOUCHINGOBJECTMENU?.value === "_mouse_",
  );

/** Whether a point is on a sprite that can be clicked or dragged, or that senses the mouse. */
export function isOnSpriteButton(runtime: VM.Runtime, { clientX, clientY }: ClientPoint): boolean {
  const { renderer, targets } = runtime;
  const { left, top } = renderer.canvas.getBoundingClientRect();
  const ids = targets
    .filter((target) => !target.isStage && target.visible && isButton(target))
    .map((target) => target.drawableID);
  return ids.includes(renderer.pick(clientX - left, clientY - top, 1, 1, ids) as number);
}
