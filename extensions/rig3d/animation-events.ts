import type { AnimationEvent } from "../../src/animation/player/playback-step.ts";
import { failure } from "../../src/animation/problems.ts";
import type { Rig } from "../../src/animation/rig.ts";
import { isAlive } from "../turbowarp/threads.ts";
import type { Engine, Feature } from "./engine.ts";

export interface ActorEvent extends AnimationEvent {
  readonly actor: string;
  readonly rig: Rig;
  /** Counts all events, in the order in which they happened. */
  readonly number: number;
}

/** One hat's script on one sprite or clone, for as long as it runs or has events waiting. */
interface Listener {
  readonly opcode: string;
  wants: (event: ActorEvent) => boolean;
  thread: VM.Thread;
  readonly waiting: ActorEvent[];
}

const FINISHED_HAT = "rig3d_whenAnimationFinished";
const MARKER_HAT = "rig3d_whenMarkerReached";
const MAX_WAITING = 10_000;
/** Starting a script takes longer the more have run in the step, so the rest wait for the next. */
const MAX_RUNS_A_STEP = 1000;

const hatOf = ({ marker }: ActorEvent): string => (marker === null ? FINISHED_HAT : MARKER_HAT);

const isRunning = (thread: VM.Thread): boolean => isAlive(thread) && thread.stack.length > 0;

/**
 * Runs each hat's script once for each event that it asks for. The VM starts no script that is
 * running, so every script has a queue, and scripts are stepped here to make room for the next event.
 */
export class AnimationEvents implements Feature {
  private collected: ActorEvent[] = [];
  /** What a script that has no listener yet can choose from. */
  private offered: ActorEvent[] = [];
  private count = 0;
  private readonly listeners = new Map<string, Listener>();
  /** Started, and not yet stepped. The earliest event is last. */
  private readonly ready: Listener[] = [];
  private readonly events = new WeakMap<VM.Thread, ActorEvent>();

  constructor(private readonly engine: Engine) {
    engine.runtime.on("PROJECT_STOP_ALL", () => {
      this.collected = [];
      this.listeners.clear();
      this.ready.length = 0;
    });
  }

  /** The event that started a script. */
  eventOf(thread: VM.Thread | undefined): ActorEvent | undefined {
    return thread && this.events.get(thread);
  }

  /** A hat's answer to whether its script starts. */
  claim(thread: VM.Thread | undefined, isMarker: boolean, matches: Listener["wants"]): boolean {
    if (!thread || thread.stackClick) return false;
    const opcode = isMarker ? MARKER_HAT : FINISHED_HAT;
    const wants = (event: ActorEvent): boolean => hatOf(event) === opcode && matches(event);
    const key = `${thread.target.id} ${thread.topBlock}`;
    const waiting = this.listeners.get(key)?.waiting ?? this.offered.filter(wants);
    const event = waiting.shift();
    if (!event) return false;
    const listener = { opcode, wants, thread, waiting };
    this.listeners.set(key, listener);
    this.events.set(thread, event);
    let place = this.ready.length;
    while (place > 0 && this.events.get(this.ready[place - 1].thread)!.number <= event.number)
      place--;
    this.ready.splice(place, 0, listener);
    return true;
  }

  timeAdvanced(): void {
    const { actorList } = this.engine.scene;
    let happened: Omit<ActorEvent, "number">[] | undefined;
    for (let index = 0; index < actorList.length; index++) {
      const { skeleton, name } = actorList[index];
      if (!skeleton || skeleton.animator.events.length === 0) continue;
      happened ??= [];
      if (happened.length > MAX_WAITING) break;
      for (const event of skeleton.animator.events)
        happened.push({ ...event, actor: name, rig: skeleton.rig });
    }
    if (happened) this.collect(happened);
  }

  beforeStep(): void {
    const { runtime } = this.engine;
    if (this.collected.length + this.listeners.size === 0 || runtime.ioDevices.clock._paused)
      return;
    const events = this.collected;
    this.collected = [];
    for (const [key, { thread, waiting, wants }] of this.listeners) {
      const isIdle = waiting.length === 0 && !isRunning(thread);
      if (isIdle || !runtime.targets.includes(thread.target)) this.listeners.delete(key);
      else this.enqueue(waiting, events.filter(wants));
    }
    const { redrawRequested } = runtime;
    this.offered = events;
    for (const opcode of new Set(events.map(hatOf))) runtime.startHats(opcode);
    this.offered = [];
    for (const listener of [...this.listeners.values()]) this.startNext(listener);
    this.runReady();
    // The VM would run no other script in a step that begins with this set.
    runtime.redrawRequested = redrawRequested;
  }

  private collect(happened: Omit<ActorEvent, "number">[]): void {
    happened.sort((a, b) => a.when - b.when);
    this.enqueue(
      this.collected,
      happened.map((event) => ({ ...event, number: this.count++ })),
    );
  }

  private enqueue(queue: ActorEvent[], events: ActorEvent[]): void {
    const room = Math.max(MAX_WAITING - queue.length, 0);
    queue.push(...events.slice(0, room));
    if (events.length > room)
      this.engine.errors.record(failure("too-many-events", { limit: MAX_WAITING }));
  }

  private startNext({ opcode, thread, waiting }: Listener): void {
    const { runtime } = this.engine;
    if (waiting.length === 0 || isRunning(thread)) return;
    // A script may have deleted its own clone, or stopped the project.
    if (this.listeners.size > 0 && runtime.targets.includes(thread.target)) {
      runtime.startHats(opcode, undefined, thread.target);
    }
  }

  private runReady(): void {
    const { sequencer } = this.engine.runtime;
    for (let runs = 0; runs < MAX_RUNS_A_STEP && this.ready.length > 0; runs++) {
      const listener = this.ready.pop()!;
      const { thread } = listener;
      if (isRunning(thread)) {
        sequencer.activeThread = thread;
        sequencer.stepThread(thread);
        sequencer.activeThread = thread.warpTimer = null;
      }
      this.startNext(listener);
    }
    this.ready.length = 0;
  }
}
