// The states, links and blends that a model keeps. They refer to clips and to each other by name.

/** The most states that a model may have, and the most blends that it may keep. */
export const MAX_STATES = 256;
export const DEFAULT_LINK_FADE = 0.2;

export const STATE_MODES = ["loop", "hold"] as const;
/** `auto` leaves at the end as `atEnd` does, but also when no state has been asked for. */
export const LEAVE_MODES = ["now", "atEnd", "inStep", "auto"] as const;
export type LeaveMode = (typeof LEAVE_MODES)[number];

/** It has either a clip or a blend. */
export interface State {
  readonly name: string;
  readonly clip?: string;
  readonly blend?: string;
  readonly mode: (typeof STATE_MODES)[number];
}

/** A way from one state to another, in that direction only. */
export interface Link {
  readonly from: string;
  readonly to: string;
  readonly leave: LeaveMode;
  /** In seconds. */
  readonly fade: number;
}

export interface Blend {
  readonly name: string;
  readonly clips: readonly { readonly clip: string; readonly x: number; readonly y: number }[];
}

export interface StateMachine {
  readonly blends: readonly Blend[];
  readonly states: readonly State[];
  readonly links: readonly Link[];
}

export const EMPTY_STATE_MACHINE: StateMachine = { blends: [], states: [], links: [] };

const nameSet = (items: readonly { name: string }[]): Set<string | undefined> =>
  new Set(items.map(({ name }) => name));

/** Leaves out whatever needs a clip that is not among `clips`, and the links to and from it. */
export function limitedToClips(
  machine: StateMachine,
  clips: readonly { name: string }[],
): StateMachine {
  const clipNames = nameSet(clips);
  const blends = machine.blends
    .map((blend) => ({ ...blend, clips: blend.clips.filter(({ clip }) => clipNames.has(clip)) }))
    .filter((blend) => blend.clips.length > 0);
  const blendNames = nameSet(blends);
  const states = machine.states.filter(({ clip, blend }) =>
    clip === undefined ? blendNames.has(blend) : blend === undefined && clipNames.has(clip),
  );
  const names = nameSet(states);
  const links = machine.links.filter(
    ({ from, to }) => from !== to && names.has(from) && names.has(to),
  );
  return { blends, states, links };
}

export function withClipRenamed(machine: StateMachine, from: string, to: string): StateMachine {
  const follow = <Item extends { clip?: string }>(item: Item): Item =>
    item.clip === from ? { ...item, clip: to } : item;
  return {
    blends: machine.blends.map((blend) => ({ ...blend, clips: blend.clips.map(follow) })),
    states: machine.states.map(follow),
    links: machine.links,
  };
}
