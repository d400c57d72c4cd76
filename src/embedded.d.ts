// Modules that tools/build/embed.ts makes.

declare module "*?compressed" {
  /** The file's bytes, in the form that `embeddedBytes` reads. */
  const text: string;
  export default text;
}

declare module "rig3d:simd-kernels" {
  /** src/animation/jobs/simd/kernels.as.ts, compiled to WebAssembly. */
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "rig3d:level-worker" {
  /** src/render/detail/level-worker.ts as one script, in the form that `embeddedBytes` reads. */
  const text: string;
  export default text;
}
