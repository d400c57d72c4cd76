// What a clip is for in locomotion, as its name tells it.

/** The gaits come first: a walk and a run for ahead, back, left and right. */
export const ROLES = [
  "walk",
  "run",
  "walkBack",
  "runBack",
  "walkLeft",
  "runLeft",
  "walkRight",
  "runRight",
  "idle",
  "jump",
  "fall",
  "land",
] as const;

export type Role = (typeof ROLES)[number];

/** What a clip with such a word in its name does is more than getting about. */
const OTHER_ACTION =
  /\b(attack|melee|punch|kick|hit|shoot|aim|death|die|dead|dying|crouch|sneak|crawl|sit|lie|lying|sleep|swim|climb|turn|roll|dodge|slide|danc)(\w?ing|e?s|ed?)?\b|[攻死蹲坐躺睡游爬转滚舞]|倒(?![退走])/;
/** A gait and the idle loop, so the way into or out of one is not it. */
const TRANSITION = /\b(start|stop|end|to|up)\b|开始|停/;

/**
 * The first that matches decides, so "Jump_Idle" is a fall and "WalkJump" a jump. What the group
 * captures is the usual word, which beats the others.
 */
const WORDS: readonly (readonly [Role, RegExp])[] = [
  ["land", /\b(land|landing)\b|\bjump end\b|(落地|着[陆地])/],
  [
    "fall",
    /\b(fall|falling)\b|\bjump(?:ing)? (?:idle|loop)\b|\bair(?:borne)?\b|(下落|[坠掉]落|落下)|滞空|空中/,
  ],
  ["jump", /\b(jump|jumping)\b|\b(?:hop|leap)\b|(跳跃?)/],
  ["run", /\b(run|running)\b|\b(?:jog|jogging|sprint|sprinting|gallop)\b|(奔?跑步?)|冲刺/],
  [
    "walk",
    /\b(walk|walking)\b|\b(?:move|moving|strafe|strafing|trot)\b|(行?走路?|步行)|[移退]|前进/,
  ],
  [
    "idle",
    /\b(idle|idling)\b|\b(?:stand|standing|breathe|breathing|survey|wait)\b|(待[机機]|空闲|闲置)|站|静止|呼吸/,
  ],
];

const DIRECTIONS = [
  ["Back", /\b(back|backwards?|bwd|reverse)\b|[后後退]/],
  ["Left", /\bleft\b|左/],
  ["Right", /\bright\b|右/],
] as const;

/** A name's role, and how much else it says. The plainest name for a role is the likeliest. */
export function roleOf(name: string): { role: Role; extra: number } | undefined {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}]+/gu, " ")
    .trim();
  const [kind, pattern] = WORDS.find(([, each]) => each.test(words)) ?? [];
  if (!kind || OTHER_ACTION.test(words)) return undefined;
  const isGait = kind === "walk" || kind === "run";
  if ((isGait || kind === "idle") && TRANSITION.test(words)) return undefined;
  const directions = isGait ? DIRECTIONS.filter(([, each]) => each.test(words)) : [];
  if (directions.length > 1) return undefined;
  const usual = pattern!.exec(words)!.slice(1).join("");
  return { role: `${kind}${directions[0]?.[0] ?? ""}` as Role, extra: words.length - usual.length };
}
