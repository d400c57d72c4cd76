// Modules that tools/build/embed.ts makes.

declare module "*?deflated" {
  /** The file's bytes, deflated, as base64. */
  const base64: string;
  export default base64;
}

declare module "rig3d:simd-kernels" {
  /** src/animation/jobs/simd/kernels.as.ts, compiled to WebAssembly. */
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
