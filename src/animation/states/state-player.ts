import { DEFAULT_LINK_FADE, type Link, type State } from "../../model/state-machine.ts";
import type { AnimationLibrary } from "../clip/animation-library.ts";
import { appendTravel } from "../clip/travel.ts";
import type { Animator, StepDivider, Tick } from "../player/animator.ts";
import type { Playback } from "../player/playback.ts";
import type { AnimationEvent } from "../player/playback-step.ts";
import type { Rig } from "../rig.ts";

/** A circle of states that take no time must not hang a step. */
const MAX_PARTS = 1000;
/** More events than the hats can queue, so that they are the ones to report the overflow. */
const MAX_WAITING_EVENTS = 16_384;
/** Waiting this much longer than a clip's end makes sure that it is passed, whatever the rounding. */
const END_MARGIN = 1e-9;

const part: Tick = { seconds: 0 };

const directLink = (from: string, to: string): Link => ({
  from,
  to,
  leave: "now",
  fade: DEFAULT_LINK_FADE,
});

/**
 * One actor's way through its model's states. It only starts main animations, and is in a state
 * for as long as the one that it started is playing, so a play block takes over without telling it.
 */
export class StatePlayer implements StepDivider {
  /** The state before the present one, or empty. */
  previous = "";
  /** Since the present state was entered. */
  seconds = 0;
  private entered: State | null = null;
  private ticket = 0;
  private goal: string | null = null;
  /** A state that is only passed through stays until it has faded in, or it would never show. */
  private minSeconds = 0;
  /** What `measureWait` found. It is a field because V8 allocates to return a fraction. */
  private wait = 0;
  private readonly places = new Map<string, { x: number; y: number }>();
  /** Those of the step under way, or from blocks since the last step. */
  private readonly events: AnimationEvent[] = [];
  private travelled: Float64Array | null = null;

  constructor(
    private readonly animator: Animator,
    private readonly library: AnimationLibrary,
  ) {}

  /** An animator's player, which is made on first use. */
  static of(animator: Animator, { library }: Rig): StatePlayer {
    return (animator.states ??= new StatePlayer(animator, library)) as StatePlayer;
  }

  /** The present state, or empty. */
  get state(): string {
    return this.playback ? this.entered!.name : "";
  }

  /** The states still to come on the way to the one that was asked for, which is the last. */
  get route(): string[] {
    const { goal } = this;
    const route: string[] = [];
    if (goal === null || !this.playback) return route;
    for (let at = this.state; at !== goal; route.push(at))
      at = this.library.states.linkTowards(at, goal)?.to ?? goal;
    return route;
  }

  /** What the present state plays, even while a `once` clip interrupts it. */
  private get playback(): Playback | null {
    const { current, resumed } = this.animator.main;
    const own = current?.ticket === this.ticket ? current : resumed;
    return own?.ticket === this.ticket && own.clock.mode === this.entered?.mode ? own : null;
  }

  /** Sets out for a state, or goes straight there if no links lead to it. */
  goTo({ name }: State): void {
    if (!this.playback && !this.recognizeState(name)) return this.enter(directLink("", name), 0);
    const goal = name === this.entered!.name ? null : name;
    if (goal === this.goal) return;
    this.goal = goal;
    if (goal !== null) this.minSeconds = 0;
    while (this.goal !== null) {
      const link = this.nextLink()!;
      this.measureWait(link);
      if (this.wait > 0) return;
      this.enter(link, 0);
    }
  }

  /** Sets where a state is in its blend. It glides there if it is the present state. */
  setPlace({ name }: State, x: number, y: number, seconds: number): void {
    const { animator, places, playback } = this;
    const place = places.get(name) ?? { x, y };
    place.x = x;
    place.y = y;
    places.set(name, place);
    if (!playback?.playable.isBlend || name !== this.entered!.name) return;
    if (playback === animator.main.current) animator.moveInBlend(x, y, seconds);
    else playback.glideTo(x, y, seconds);
  }

  advance(tick: Tick): void {
    const { animator, events } = this;
    if (animator.events.length > 0) animator.events.length = 0;
    this.followChanges();
    const link = animator.paused || tick.seconds === 0 ? undefined : this.nextLink();
    if (link) {
      this.advanceInParts(tick, link);
    } else {
      animator.advanceClips(tick);
      if (!animator.paused) this.seconds += Math.abs(tick.seconds);
    }
    if (events.length === 0) return;
    animator.events.unshift(...events);
    events.length = 0;
  }

  /** A copy is in the same state without having entered it, so it gets no event. */
  copyFor(animator: Animator, { library }: Rig): StatePlayer {
    const { previous, seconds, entered, ticket, minSeconds, goal } = this;
    const copy = new StatePlayer(animator, library);
    Object.assign(copy, { previous, seconds, entered, ticket, minSeconds, goal });
    for (const [name, place] of this.places) copy.places.set(name, { ...place });
    const { states } = library.states;
    if (entered && !states.has(entered.name)) copy.entered = null;
    if (goal !== null && !states.has(goal)) copy.goal = null;
    // A reloaded model's actors replace the old ones, whose hats are still due.
    if (library !== this.library) copy.events.push(...this.events);
    return copy;
  }

  /** Shows what the present state plays now, if blocks or a patch have changed that. */
  private followChanges(): void {
    const { playback, library } = this;
    if (!playback || playback !== this.animator.main.current) return;
    const state = library.states.states.get(this.entered!.name)!;
    const isSameBlend = !state.blend || library.blends.get(state.blend) === playback.playable;
    if (state === this.entered && isSameBlend) return;
    this.entered = state;
    const { clock, playable } = playback;
    if (library.playableOf(state) === playable && state.mode === clock.mode) return;
    const staysInStep = state.mode === "loop" && !clock.ends;
    this.play(state, DEFAULT_LINK_FADE, staysInStep ? clock.progress : undefined);
  }

  /** Takes a main animation that a play block started for the state that plays it, if one does. */
  private recognizeState(goal: string): boolean {
    const { current } = this.animator.main;
    if (!current) return false;
    const { name, isBlend } = current.playable;
    const states = [...this.library.states.states.values()].filter(
      ({ clip, blend, mode }) => (isBlend ? blend : clip) === name && mode === current.clock.mode,
    );
    // The goal itself is entered as usual, so that its hat runs.
    if (states.length === 0 || states.some((state) => state.name === goal)) return false;
    this.entered = states[0];
    this.ticket = current.ticket;
    this.previous = "";
    this.goal = null;
    this.seconds = 0;
    return true;
  }

  private nextLink(): Link | undefined {
    if (!this.playback) return undefined;
    const { states } = this.library;
    const { goal } = this;
    const { name } = this.entered!;
    if (goal === null) return states.autoLink(name);
    return states.linkTowards(name, goal) ?? directLink(name, goal);
  }

  /** Sets `wait` to the seconds until a link is due, or until a `once` clip gives way. */
  private measureWait({ leave }: Link, direction = 1): void {
    const { animator } = this;
    const { clock } = animator.main.current!;
    const isImmediate = leave === "now" || leave === "inStep";
    const isOwn = animator.main.current === this.playback;
    if (isImmediate || (isOwn && clock.duration === 0)) {
      this.wait = Math.max(this.minSeconds - this.seconds, 0);
      return;
    }
    const speed = animator.speed * animator.main.speed * direction;
    const share = speed > 0 ? 1 - clock.progress : clock.isNew ? 1 : clock.progress;
    if (isOwn && clock.finished) this.wait = 0;
    else if (speed === 0) this.wait = Infinity;
    else this.wait = (share * clock.duration) / Math.abs(speed) + END_MARGIN;
  }

  /** Cuts the step at each change of state, so that nothing depends on the frame rate. */
  private advanceInParts(tick: Tick, first: Link): void {
    const { animator } = this;
    const total = Math.abs(tick.seconds);
    const direction = tick.seconds > 0 ? 1 : -1;
    const sum = animator.travelled && (this.travelled ??= animator.travelled.slice()).fill(0);
    let link: Link | undefined = first;
    let left = total;
    for (let parts = 1; ; parts++) {
      const { current } = animator.main;
      if (link) this.measureWait(link, direction);
      const seconds = link ? Math.min(this.wait, left) : left;
      const { clock } = current!;
      const speed = animator.speed * animator.main.speed * direction;
      // A clip that is to run backwards sets out from its end.
      const time = clock.isNew && speed < 0 ? clock.end : clock.time;
      if (seconds > 0) {
        part.seconds = seconds * direction;
        animator.advanceClips(part);
        if (animator.events.length > 0) this.keepEvents(1 - left / total, seconds / total);
        if (sum) appendTravel(sum, animator.travelled!);
        this.seconds += seconds;
        left -= seconds;
      }
      if (!link) break;
      const awaitsEnd = link.leave === "atEnd" || link.leave === "auto";
      // A blend that speeds up during the step comes round sooner than was measured.
      const hasEnded = clock.finished || (!clock.isNew && (clock.time - time) * speed < 0);
      if (this.wait > seconds && !(awaitsEnd && hasEnded && clock.duration > 0)) break;
      if (!awaitsEnd || current === this.playback) this.enter(link, 1 - left / total);
      link = parts < MAX_PARTS ? this.nextLink() : undefined;
    }
    if (sum) animator.travelled!.set(sum);
  }

  /** Takes the events of a part, which begins at `start` and lasts for `length` of the step. */
  private keepEvents(start: number, length: number): void {
    for (const event of this.animator.events.splice(0)) {
      if (this.events.length >= MAX_WAITING_EVENTS) return;
      this.events.push({ ...event, when: start + event.when * length });
    }
  }

  private enter({ from, to, leave, fade }: Link, when: number): void {
    const { animator, library, events } = this;
    const phase = leave === "inStep" ? this.playback!.clock.progress : undefined;
    this.play(library.states.states.get(to)!, fade, phase);
    this.previous = from;
    this.seconds = 0;
    this.minSeconds = fade;
    if (from === "" || to === this.goal) this.goal = null;
    if (events.length >= MAX_WAITING_EVENTS) return;
    events.push({ clip: animator.clip!, marker: null, layer: null, state: to, when });
  }

  private play(state: State, fade: number, phase?: number): void {
    const { animator } = this;
    const playable = this.library.playableOf(state)!;
    const wasShowing = animator.main.playbacks.some((each) => each.playable === playable);
    this.ticket = animator.start(playable, state.mode, fade, phase);
    const place = this.places.get(state.name);
    animator.moveInBlend(place?.x ?? 0, place?.y ?? 0, wasShowing ? fade : 0);
    this.entered = state;
  }
}
