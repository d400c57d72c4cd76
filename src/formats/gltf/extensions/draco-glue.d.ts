// The package's main file also brings in the encoder, so the decoder is imported by itself.
declare module "draco3dgltf/draco_decoder_gltf_nodejs.js" {
  export { createDecoderModule as default } from "draco3dgltf";
}
