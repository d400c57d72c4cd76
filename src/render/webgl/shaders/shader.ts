/** The GLSL of a program, without its `#version`, its features' defines and the frame's uniforms. */
export interface Shader {
  readonly vertex: string;
  readonly fragment: string;
  /** The names of its own samplers, which get the `SAMPLER_UNITS` in order. */
  readonly samplers?: readonly string[];
  /** Whether a picture may be shown without what it draws, until it has compiled. */
  readonly mayBeLate?: boolean;
  /** The error for the compiler's log, where a user wrote some of the code. */
  refusal?(log: string): Error;
}
