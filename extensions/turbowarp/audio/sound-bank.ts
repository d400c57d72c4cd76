// The parts of TurboWarp's audio engine that Rig3D uses.

interface AudioInput {
  getInputNode(): AudioNode;
}

export interface AudioEngine extends AudioInput {
  readonly audioContext: AudioContext;
  readonly currentTime: number;
  readonly DECAY_DURATION: number;
}

export interface SoundPlayer {
  readonly isPlaying: boolean;
  readonly isStarting: boolean;
  readonly buffer: AudioBuffer;
  readonly playbackRate: number;
  /** When it started, plus the engine's `DECAY_DURATION`. */
  readonly startingUntil: number;
  readonly outputNode: AudioBufferSourceNode;
  stop(): void;
}

interface EffectChain {
  readonly volume: { readonly outputNode: GainNode };
  connect(target: AudioInput): void;
}

/** A sprite and its clones share one. */
export interface SoundBank {
  readonly audioEngine: AudioEngine;
  readonly soundPlayers: Record<string, SoundPlayer>;
  /** Who last played each sound. */
  readonly playerTargets: Map<string, VM.Target>;
  readonly soundEffects: Map<string, EffectChain>;
  getSoundEffects(id: string): EffectChain;
  playSound(target: VM.Target, id: string): Promise<void>;
}

/** Without an audio engine, a sprite has none. */
export const bankOf = (target: VM.Target): SoundBank | null =>
  target.sprite.soundBank as unknown as SoundBank | null;

/** How the id of a player begins that Rig3D adds to a bank, for a sound that comes from an actor. */
export const VOICE_ID = "rig3d voice ";
