import {
  EMPTY_STATE_MACHINE,
  type Link,
  MAX_STATES,
  type State,
  type StateMachine,
} from "../../model/state-machine.ts";
import { failure } from "../problems.ts";

/** A model's states and links: those that it keeps, and those that blocks have added. */
export class StateGraph {
  readonly states = new Map<string, State>();
  /** By `from` and then by `to`, in the order in which they were first made. */
  private readonly linksFrom = new Map<string, Map<string, Link>>();
  private readonly autoLinks = new Map<string, Link | undefined>();
  /** For each goal that has been asked for, the link to take from each state that can reach it. */
  private readonly routes = new Map<string, Map<string, Link>>();

  constructor(private readonly own: StateMachine = EMPTY_STATE_MACHINE) {
    this.reset();
  }

  get links(): Link[] {
    return [...this.linksFrom.values()].flatMap((links) => [...links.values()]);
  }

  /** It replaces a state of the same name, whose links stay. */
  setState(state: State): void {
    const { states } = this;
    if (states.size >= MAX_STATES && !states.has(state.name))
      throw failure("too-many-states", { limit: MAX_STATES });
    states.set(state.name, state);
  }

  /** Both states must exist. It replaces the link between them in that direction. */
  setLink(link: Link): void {
    const { from, to } = link;
    if (from === to) throw failure("link-to-itself", { state: from });
    const links = this.linksFrom.get(from) ?? new Map<string, Link>();
    const earlier = links.get(to);
    if (earlier?.leave === link.leave && earlier.fade === link.fade) return;
    this.linksFrom.set(from, links.set(to, link));
    this.autoLinks.set(
      from,
      [...links.values()].find(({ leave }) => leave === "auto"),
    );
    this.routes.clear();
  }

  /** The link that a state takes by itself, when no other state has been asked for. */
  autoLink(from: string): Link | undefined {
    return this.autoLinks.get(from);
  }

  /** The first link of the route with the fewest links. Of equal routes, the older link wins. */
  linkTowards(from: string, goal: string): Link | undefined {
    let route = this.routes.get(goal);
    if (!route) this.routes.set(goal, (route = this.routesTo(goal)));
    return route.get(from);
  }

  /** Forgets what blocks added. */
  reset(): void {
    for (const map of [this.states, this.linksFrom, this.autoLinks, this.routes]) map.clear();
    for (const state of this.own.states) this.setState(state);
    for (const link of this.own.links) this.setLink(link);
  }

  /** Takes over what blocks added to the model that this one replaces, as far as it fits. */
  inherit(earlier: StateGraph, canPlay: (state: State) => boolean): void {
    const { states } = this;
    const kept = new Set<State | Link>([...earlier.own.states, ...earlier.own.links]);
    for (const state of earlier.states.values()) {
      const hasRoom = states.size < MAX_STATES || states.has(state.name);
      if (!kept.has(state) && hasRoom && canPlay(state)) this.setState(state);
    }
    for (const link of earlier.links) {
      if (!kept.has(link) && states.has(link.from) && states.has(link.to)) this.setLink(link);
    }
  }

  /** A breadth-first search, backwards from the goal. */
  private routesTo(goal: string): Map<string, Link> {
    const route = new Map<string, Link>();
    for (let reached = new Set([goal]); reached.size > 0;) {
      const further = new Set<string>();
      for (const [from, links] of this.linksFrom) {
        if (from === goal || route.has(from)) continue;
        const link = [...links.values()].find(({ to }) => reached.has(to));
        if (!link) continue;
        route.set(from, link);
        further.add(from);
      }
      reached = further;
    }
    return route;
  }
}
