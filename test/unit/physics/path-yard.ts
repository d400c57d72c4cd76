// A yard in which characters are sent to places, and their trips are measured.
import { Body } from "../../../src/physics/body.ts";
import type { Actor } from "../../../src/world/actor/actor.ts";
import { put, Yard } from "./yard.ts";

export interface Trip {
  /** Its place in each step. */
  readonly trail: number[][];
  /** Seen from above. */
  length: number;
  /** The sum of its turns, in degrees. */
  turning: number;
  /** Until it first arrived. */
  seconds: number;
}

export class PathYard extends Yard {
  /** As "hero arrived" and "hero noWay". */
  readonly news: string[] = [];
  private marks = 0;

  constructor(fps: number) {
    super(fps);
    this.physics.queueWalkEvents = (events) =>
      this.news.push(...events.map(({ walker, status }) => `${walker.name} ${status}`));
  }

  get tilesBuilt(): number {
    const [{ native }] = this.physics.navigation.planner.meshes;
    // navcat counts each place's tiles from 0.
    return Object.values(native.tilePositionToSequenceCounter).reduce(
      (sum, last) => sum + last + 1,
      0,
    );
  }

  /** To a new empty actor. */
  send(walker: Actor, place: number[], speed = 3): Actor {
    const mark = this.scene.createActor(`mark${this.marks++}`, null);
    this.body(walker).walkTo(put(mark, ...place), speed);
    return walker;
  }

  status(walker: Actor) {
    return this.body(walker).destination?.statusOf(walker);
  }

  /** Runs until every walker has arrived, or the time is up. Gives their trips. */
  walkAll(seconds: number): Trip[] {
    const bodies = this.scene.actors.list
      .map((actor) => actor.component(Body))
      .filter((body) => body?.destination);
    const trips = bodies.map(() => ({ trail: [], length: 0, turning: 0, seconds: Infinity }));
    const headings = bodies.map(() => NaN);
    const { touches } = this.physics;
    const endStep = touches.endStep;
    touches.endStep = () => {
      endStep.call(touches);
      bodies.forEach(({ simulation, destination, actor }, index) => {
        const trip = trips[index];
        const place = [...simulation.placement.position];
        const before = trip.trail.at(-1) ?? actor.position;
        const [x, z] = [place[0] - before[0], place[2] - before[2]];
        trip.trail.push(place);
        trip.length += Math.hypot(x, z);
        if (destination.status === "arrived")
          trip.seconds = Math.min(trip.seconds, trip.trail.length / 60);
        if (Math.hypot(x, z) < destination.speed / 600) return;
        const heading = (Math.atan2(x, z) * 180) / Math.PI;
        trip.turning += Math.abs(((heading - headings[index] + 540) % 360) - 180) || 0;
        headings[index] = heading;
      });
    };
    const isDone = () => bodies.every(({ destination }) => destination.status === "arrived");
    for (let left = seconds; left > 0 && !isDone(); left -= 1 / this.fps) this.run(1 / this.fps);
    this.run(1 / this.fps);
    touches.endStep = endStep;
    return trips;
  }
}
