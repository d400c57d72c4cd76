type Curve = (share: number) => number;

const reversed =
  (curve: Curve): Curve =>
  (share) =>
    1 - curve(1 - share);
const bothEnds =
  (curve: Curve): Curve =>
  (share) =>
    share < 0.5 ? curve(2 * share) / 2 : 1 - curve(2 - 2 * share) / 2;

const cubic: Curve = (share) => share ** 3;

/** A dropped ball: half an arc, then three arcs, each half as long as the one before. */
const drop: Curve = (share) => {
  let time = share * 2.75 + 1;
  let half = 1;
  for (; time > 2 * half && half > 1 / 8; half /= 2) time -= 2 * half;
  return 1 - (half ** 2 - (time - half) ** 2);
};

/** Each takes 0 to 0 and 1 to 1. */
export const EASINGS = {
  none: (share: number): number => share,
  in: cubic,
  out: reversed(cubic),
  inOut: bothEnds(cubic),
  bounceIn: reversed(drop),
  bounceOut: drop,
  bounceInOut: bothEnds(reversed(drop)),
} satisfies Record<string, Curve>;

export type Easing = keyof typeof EASINGS;
