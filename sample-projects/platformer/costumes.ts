// The flat pictures that lie over the 3D scene.
import { costume, GOLD, inBoth, INK, text } from "../lettering.ts";

const COINS = 20;

export const TITLE = { en: "Sky Islands", zh: "天空之岛" };
const GOAL = { en: `Find all ${COINS} coins`, zh: `找到全部 ${COINS} 枚金币` };
const KEYS = {
  en: "Arrows: run  ·  Space: jump  ·  Drag: look around",
  zh: "方向键：跑  ·  空格：跳  ·  拖动：环视",
};
const WON = { en: "You found them all!", zh: "全部找到了！" };
const AGAIN = { en: "Click the green flag to play again", zh: "点击绿旗再玩一次" };

export const banners = [
  ...inBoth(
    "title",
    (language) =>
      text(TITLE[language], -104, 46, GOLD) +
      text(GOAL[language], -76, 17) +
      text(KEYS[language], 162, 13),
  ),
  ...inBoth(
    "won",
    (language) => text(WON[language], -96, 38, GOLD) + text(AGAIN[language], -68, 16),
  ),
];

const COIN = `<circle cx="-46" r="11" fill="${GOLD}" stroke="${INK}" stroke-width="2.5"/><path d="M-46-4V4" stroke="#c77d0a" stroke-width="3.5"/>`;

export const counters = Array.from({ length: COINS + 1 }, (_, found) =>
  costume(
    `coins ${found}`,
    124,
    32,
    COIN + `<g transform="translate(12)">${text(`${found} / ${COINS}`, 8, 21)}</g>`,
  ),
);
