// Reads the samples that a sprite is playing. An analyser would have to be wired into TurboWarp's
// audio graph, which it rebuilds for each sound and effect.
import { isSupported, unsupported } from "../feature-check.ts";
import { LIP_SYNC } from "../features.ts";
import { bankOf, type SoundBank, type SoundPlayer, VOICE_ID } from "./sound-bank.ts";

/** How far a sound has played. It is added up, because the pitch effect changes its rate. */
interface Playhead {
  startingUntil: number;
  readAt: number;
  seconds: number;
}

/** About a fiftieth of a second. */
const samples = new Float32Array(1024);
const playheads = new WeakMap<SoundPlayer, Playhead>();

/** Of what a player is playing now, at full volume. */
export function meanSquareOf(player: SoundPlayer, { audioEngine }: SoundBank): number {
  const { buffer, startingUntil } = player;
  let playhead = playheads.get(player);
  if (playhead?.startingUntil !== startingUntil) {
    playhead = { startingUntil, readAt: startingUntil - audioEngine.DECAY_DURATION, seconds: 0 };
    playheads.set(player, playhead);
  }
  const now = audioEngine.currentTime;
  playhead.seconds += (now - playhead.readAt) * player.playbackRate;
  playhead.readAt = now;
  if (player.outputNode.loop) playhead.seconds %= buffer.duration;
  const first = Math.max(Math.floor(playhead.seconds * buffer.sampleRate), 0);
  const count = Math.min(samples.length, buffer.length - first);
  let sum = 0;
  for (let channel = 0; count > 0 && channel < buffer.numberOfChannels; channel++) {
    buffer.copyFromChannel(samples, channel, first);
    for (let at = 0; at < count; at++) sum += samples[at] * samples[at];
  }
  return sum / samples.length / buffer.numberOfChannels;
}

/** Throws if TurboWarp no longer keeps its sounds as `powerOf` expects. */
export function checkSoundsOf(target: VM.Target): void {
  const bank = bankOf(target);
  if (bank && !isSupported(LIP_SYNC, "soundBank", bank)) throw unsupported(LIP_SYNC);
}

/** The mean square of what one sprite or clone plays with its own sound blocks, at its volume. */
export function powerOf(target: VM.Target): number {
  const bank = bankOf(target);
  if (!bank) return 0;
  let power = 0;
  for (const id in bank.soundPlayers) {
    const player = bank.soundPlayers[id];
    if (!isSupported(LIP_SYNC, "soundPlayer", player)) return 0;
    if (player.isPlaying && bank.playerTargets.get(id) === target && !id.startsWith(VOICE_ID))
      power += meanSquareOf(player, bank);
  }
  return power * (target.volume / 100) ** 2;
}
