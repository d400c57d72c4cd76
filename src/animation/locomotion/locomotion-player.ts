import type { Animator } from "../player/animator.ts";
import type { Layer, PlaybackMix } from "../player/layer.ts";
import { Playback } from "../player/playback.ts";
import { STEPS } from "./footwork.ts";
import type { Gait, Move, MoveSet } from "./move-set.ts";

/** How an actor moves in one step. It is an object because V8 allocates to pass a fraction. */
export class Movement {
  seconds = 0;
  /** In model space. */
  readonly velocity = new Float64Array(3);
  isAirborne = false;
  /** Whether its own clips move it, by root motion. */
  isByClips = false;
}

const FADE = 0.15;
const AIR_FADE = 0.1;
/** The speed and heading that choose the gaits lag by this many seconds, so that they do not flicker. */
const LAG = 0.08;
/** A shorter halt than this is no stop. */
const STOP_SECONDS = 0.06;
/** It goes on walking, or running, for this share beyond the speed at which the two meet. */
const HYSTERESIS = 0.08;
/** In radians. Gaits further apart than the first are not mixed, as their steps would cancel. */
const MAX_GAP = 1.9;
const MIN_GAP = 0.05;
/** Radians by which a gait counts as nearer: if it goes ahead, spares a slow run, or is playing. */
const [AHEAD_BIAS, WALK_BIAS, PLAYING_BIAS] = [0.35, 0.5, 0.1];
/** The body is not turned by less than this. */
const MIN_TURN = 0.01;
/** The most times its own speed that a clip plays at. */
const MAX_RATE = 5;
/** Strides are followed in parts of this size, and up to this many in one step. */
const STRIDE_PART = 1 / 256;
const MAX_STRIDES = 4;

const TURN = 2 * Math.PI;

const mix: PlaybackMix = { leader: null, partner: null, partnerShare: 0, seconds: FADE };

const plays = (playback: Playback | null, move: Move | null | undefined): boolean =>
  !!playback && !!move && playback.role === move.id && playback.playable === move.playable;

function newPlayback(move: Move, phase: number): Playback {
  const playback = new Playback(move.playable, move.to === Infinity ? "loop" : "hold");
  playback.role = move.id;
  playback.setPhase(phase - Math.floor(phase));
  return playback;
}

/** A loop that is still showing is taken up where it is, and a new gait falls into step. */
function loopOf(layer: Layer, moves: MoveSet, move: Move): Playback {
  const { playbacks, current } = layer;
  for (let index = 0; index < playbacks.length; index++)
    if (plays(playbacks[index], move)) return playbacks[index];
  const [gait, led] = [moves.gaits[move.id], current && moves.gaits[current.role]];
  if (!gait) return newPlayback(move, 0);
  // From standing, it starts where its feet pass each other.
  const strides = led ? (current!.clock.progress - led.from) / led.span : 0.25;
  return newPlayback(gait, gait.from + strides * gait.span);
}

/**
 * Chooses an actor's main animation by its movement, and paces it. A gait goes by the distance
 * covered and not by the time, so a planted foot stays put even if the clip moves it unevenly.
 */
export class LocomotionPlayer {
  /** The lagging velocity along the ground, and its speed. */
  private x = 0;
  private z = 0;
  private speed = 0;
  private stillSeconds = Infinity;
  private wasActive = false;
  private isRunning = false;

  /** Stands, unless a clip is on its way to its end. */
  start(animator: Animator, moves: MoveSet): void {
    const clock = animator.main.current?.clock;
    if (!clock?.ends || clock.finished) this.show(animator, moves, moves.idle, FADE);
  }

  /** Leaves the actor standing, if locomotion was playing. */
  stop(animator: Animator, { clips }: MoveSet): void {
    const { main } = animator;
    if (!main.current || main.current.role < 0) return;
    if (clips.idle) animator.play(clips.idle, "loop", FADE);
    else main.current.clock.direction = 0;
  }

  /** Call it before the animator takes the same step. */
  update(animator: Animator, moves: MoveSet, movement: Movement): void {
    const { current } = animator.main;
    const { jump, fall, land } = moves;
    this.follow(moves, movement);
    const isMoving = this.stillSeconds < STOP_SECONDS && moves.walks.length > 0;
    const isActive = isMoving || movement.isAirborne;
    const setsOff = isActive && !this.wasActive && !movement.isByClips;
    this.wasActive = isActive;
    if (current && current.role < 0) {
      // A block's clip plays to its end, a held one stays, and a loop lasts until the actor sets off.
      const { ends, finished, mode } = current.clock;
      if (!(ends ? finished && (mode === "once" || current.isAwaited) : setsOff)) return;
    }

    const isLanding =
      plays(current, jump) ||
      plays(current, fall) ||
      (plays(current, land) && !current!.clock.finished);
    if (movement.isAirborne && (jump || fall)) {
      const isRising = movement.velocity[1] > 0;
      const move = (isRising ? (jump ?? fall) : (fall ?? jump))!;
      // One who walks off an edge does not push off.
      this.show(animator, moves, move, AIR_FADE, !isRising);
    } else if (land && isLanding && this.stillSeconds > 0) {
      this.show(animator, moves, land, AIR_FADE);
    } else if (isMoving) {
      this.chooseGaits(animator, moves);
      this.pace(animator.main, moves, movement);
    } else {
      this.show(animator, moves, moves.idle, FADE);
    }
  }

  private follow({ walkFrom, runFrom }: MoveSet, { velocity, seconds }: Movement): void {
    const speed = Math.sqrt(velocity[0] ** 2 + velocity[2] ** 2);
    if (!(speed > walkFrom)) return void (this.stillSeconds += seconds);
    const share = this.stillSeconds < STOP_SECONDS ? seconds / (seconds + LAG) : 1;
    this.stillSeconds = 0;
    this.x += (velocity[0] - this.x) * share;
    this.z += (velocity[2] - this.z) * share;
    this.speed += (speed - this.speed) * share;
    this.isRunning = this.speed > runFrom * (this.isRunning ? 1 - HYSTERESIS : 1 + HYSTERESIS);
  }

  /** Fades to a move unless that is playing, and holds it once it has got to its `to`. */
  private show(
    animator: Animator,
    moves: MoveSet,
    move: Move | null,
    seconds: number,
    skipsToHold = false,
  ): void {
    const { main } = animator;
    if (!move) return animator.stop(main, true);
    if (!plays(main.current, move)) {
      mix.leader =
        move.to === Infinity
          ? loopOf(main, moves, move)
          : newPlayback(move, skipsToHold ? Math.min(move.to, 1 - 1 / STEPS) : move.from);
      mix.partner = null;
      mix.seconds = seconds;
      animator.mix(mix);
    }
    const { clock } = main.current!;
    clock.direction = move.to < 1 && clock.progress >= move.to - 1e-6 ? 0 : 1;
  }

  /**
   * Mixes the gaits on either side of the heading, so that their strides add up to go that way. If
   * they do not mix, the nearer is turned to go that way.
   */
  private chooseGaits(animator: Animator, moves: MoveSet): void {
    const { main } = animator;
    const gaits = this.isRunning ? moves.runs : moves.walks;
    const heading = Math.atan2(this.x, this.z);
    let left = gaits[0];
    let right = left;
    let leftGap = Infinity;
    let rightGap = Infinity;
    for (let index = 0; index < gaits.length; index++) {
      const gap = (gaits[index].heading - heading + 2 * TURN) % TURN;
      if (gap < leftGap) {
        left = gaits[index];
        leftGap = gap;
      }
      if (TURN - gap < rightGap) {
        right = gaits[index];
        rightGap = TURN - gap;
      }
    }
    let leftShare: number;
    let turn = 0;
    const mixes = leftGap + rightGap <= MAX_GAP && left.isRun === right.isRun;
    if (!mixes || Math.min(leftGap, rightGap) < MIN_GAP) {
      let lead = rightGap - leftGap;
      lead += AHEAD_BIAS * (Number(left === gaits[0]) - Number(right === gaits[0]));
      if (!this.isRunning) lead += WALK_BIAS * (Number(right.isRun) - Number(left.isRun));
      lead +=
        PLAYING_BIAS * (Number(plays(main.current, left)) - Number(plays(main.current, right)));
      leftShare = Number(lead > 0);
      turn = lead > 0 ? -leftGap : rightGap;
      if (Math.abs(turn) < MIN_TURN) turn = 0;
    } else {
      const weight = Math.sin(rightGap) / left.length;
      leftShare = weight / (weight + Math.sin(leftGap) / right.length);
    }
    mix.partnerShare = Math.min(leftShare, 1 - leftShare);
    mix.leader = loopOf(main, moves, leftShare > 0.5 ? left : right);
    mix.partner = mix.partnerShare > 0 ? loopOf(main, moves, leftShare > 0.5 ? right : left) : null;
    mix.seconds = FADE;
    const isSame =
      mix.leader === main.current &&
      mix.partner === main.partner &&
      (!mix.partner || Math.abs(mix.partnerShare - main.partnerShare) < 0.01);
    if (!isSame) animator.mix(mix);
    if (mix.leader.turn === turn && !mix.partner?.turn) return;
    mix.leader.turn = turn;
    if (mix.partner) mix.partner.turn = 0;
    animator.turned();
  }

  /** Finds how many strides cover this step's distance, and has every gait on show take as many. */
  private pace(layer: Layer, { gaits }: MoveSet, { velocity, seconds }: Movement): void {
    const { playbacks } = layer;
    const leader = layer.current!;
    const partner = layer.partner ?? leader;
    const share = layer.partner ? layer.partnerShare : 0;
    const first = gaits[leader.role] as Gait;
    const second = gaits[partner.role] as Gait;
    const firstPhase = leader.clock.progress + MAX_STRIDES + 1;
    const secondPhase = partner.clock.progress + MAX_STRIDES + 1;
    const most = Math.min((MAX_RATE * seconds) / first.seconds, MAX_STRIDES);
    let distance = Math.sqrt(velocity[0] ** 2 + velocity[2] ** 2) * seconds;
    let strides = first.isMeasured ? 0 : seconds / first.seconds;
    while (first.isMeasured && distance > 0 && strides < most) {
      const middle = strides + STRIDE_PART / 2;
      const a = first.paces[Math.floor((firstPhase + middle * first.span) * STEPS) % STEPS];
      const b = second.paces[Math.floor((secondPhase + middle * second.span) * STEPS) % STEPS];
      const x = first.x * a * (1 - share) + second.x * b * share;
      const z = first.z * a * (1 - share) + second.z * b * share;
      const part = Math.sqrt(x * x + z * z) * STRIDE_PART;
      strides += STRIDE_PART * Math.min(distance / part, 1);
      distance -= part;
    }
    for (let index = 0; index < playbacks.length; index++) {
      const { clock, role } = playbacks[index];
      const gait = role >= 0 && gaits[role];
      if (gait) clock.direction = (strides * gait.span * clock.duration) / seconds;
    }
  }
}
