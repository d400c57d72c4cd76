import type { Costume } from "../tools/sb3/source.ts";

export const meadow: Costume = {
  name: "meadow",
  svg: `<svg xmlns="http://www.w3.org/2000/svg" width="480" height="360" viewBox="0 0 480 360">
  <defs>
    <linearGradient id="sky" x1="0" y1="0" x2="0" y2="1">
      <stop offset="0" stop-color="#74c0fc"/><stop offset="0.7" stop-color="#e7f5ff"/>
    </linearGradient>
  </defs>
  <rect width="480" height="360" fill="url(#sky)"/>
  <g fill="#fff" opacity="0.85">
    <rect x="44" y="70" width="96" height="24" rx="12"/><circle cx="84" cy="70" r="20"/>
    <rect x="352" y="108" width="80" height="20" rx="10"/><circle cx="398" cy="108" r="16"/>
  </g>
  <path d="M0 226Q90 176 200 222T480 204V360H0Z" fill="#b2e3b4"/>
  <path d="M0 256Q240 222 480 256V360H0Z" fill="#8cd192"/>
</svg>`,
};
