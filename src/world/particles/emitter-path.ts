// A knot's numbers: the place and the time, then the axis and the phase.
export const TIME_AT = 3;
export const AXIS_AT = 4;
export const PHASE_AT = 7;
export const KNOT = 8;

/** A path has about this many knots at most, however small the clock's steps are. */
const MAX_SPANS = 128;
/** A span is sorted and culled as a whole, so a moving emitter keeps at least this many. */
const MIN_SPANS = 8;
/** An emitter that moves faster than this was put somewhere else, and leaves nothing on the way. */
const JUMP_SPEED = 150;

export interface PathNeeds {
  readonly longestLife: number;
  /** How far the path may stray from where the emitter really was. */
  readonly tolerance: number;
}

/**
 * Where an emitter has been, for as long as what it emitted there lives. The phase counts the
 * seconds of emitting at the usual rate, so it alone decides when each particle is born. Nothing is
 * kept for a particle: the GPU computes each from its number and the two knots around its birth.
 */
export class EmitterPath {
  knots = new Float64Array(4 * KNOT);
  count = 0;

  /** Adds a knot, or moves the last one if the time is the same. */
  extend(knot: Float64Array, needs: PathNeeds): void {
    const life = needs.longestLife;
    const last = (this.count - 1) * KNOT;
    if (last >= 0 && this.knots[last + TIME_AT] === knot[TIME_AT]) this.count--;
    else {
      if (this.count >= 3) {
        const seconds = this.knots[last + TIME_AT] - this.knots[last - 2 * KNOT + TIME_AT];
        if (this.isSteady(needs) || (seconds < life / MAX_SPANS && !this.hasJumped())) {
          this.knots.copyWithin(last - KNOT, last, last + KNOT);
          this.count--;
        }
      }
      let dead = 0;
      while (
        dead + 2 < this.count &&
        this.knots[(dead + 2) * KNOT + TIME_AT] < knot[TIME_AT] - life
      )
        dead++;
      this.dropOldest(dead);
    }
    // Jumps are never merged, so they need a limit of their own.
    this.dropOldest(this.count - 4 * MAX_SPANS);
    if (this.isJumpTo(knot)) {
      this.push(knot);
      const at = (this.count - 1) * KNOT;
      this.knots[at + TIME_AT] = this.knots[at - KNOT + TIME_AT];
      this.knots[at + PHASE_AT] = this.knots[at - KNOT + PHASE_AT];
    }
    this.push(knot);
  }

  push(knot: Float64Array): void {
    if (this.knots.length === this.count * KNOT) {
      const larger = new Float64Array(2 * this.knots.length);
      larger.set(this.knots);
      this.knots = larger;
    }
    this.knots.set(knot, this.count++ * KNOT);
  }

  private dropOldest(count: number): void {
    if (count <= 0) return;
    this.knots.copyWithin(0, count * KNOT, this.count * KNOT);
    this.count -= count;
  }

  private isJumpTo(knot: Float64Array): boolean {
    if (this.count === 0) return false;
    const last = (this.count - 1) * KNOT;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) squared += (knot[axis] - this.knots[last + axis]) ** 2;
    // However short a step is, a small move in it is no jump.
    const seconds = Math.max(knot[TIME_AT] - this.knots[last + TIME_AT], 0.01);
    return squared > (JUMP_SPEED * seconds) ** 2;
  }

  /** Whether the middle one of the last three knots is where a jump ended. */
  private hasJumped(): boolean {
    const middle = (this.count - 2) * KNOT + TIME_AT;
    return this.knots[middle] === this.knots[middle - KNOT];
  }

  /** Whether the emitter kept its rate, and near enough its velocity, through the last three knots. */
  private isSteady({ longestLife, tolerance }: PathNeeds): boolean {
    const { knots } = this;
    const a = (this.count - 3) * KNOT;
    const b = a + KNOT;
    const c = b + KNOT;
    const first = knots[b + TIME_AT] - knots[a + TIME_AT];
    const second = knots[c + TIME_AT] - knots[b + TIME_AT];
    const mayMove = tolerance > 0 && first + second < longestLife / MIN_SPANS;
    for (let at = 0; at < KNOT; at++) {
      if (at === TIME_AT) continue;
      const before = (knots[b + at] - knots[a + at]) / first;
      const after = (knots[c + at] - knots[b + at]) / second;
      const change = Math.abs(after - before);
      if (at === PHASE_AT) return change <= 1e-6 * before;
      if (before === 0 && after === 0) continue;
      // This is how far a parabola is from its chord.
      if (!(mayMove && (change * (first + second)) / 4 <= tolerance)) break;
    }
    return false;
  }
}
