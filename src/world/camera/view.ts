/** What the camera sees on a stage of one shape. Its arrays are rewritten for each frame. */
export class View {
  readonly position = new Float32Array(3);
  /** World to camera. */
  readonly view = new Float32Array(16);
  readonly projection = new Float32Array(16);
  readonly viewProjection = new Float32Array(16);
  near = 0.1;
  far = 1000;
  /** How far away the point is that the camera looks at. */
  focusDistance = 1;
  orthographic = false;
}
