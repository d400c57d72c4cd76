/** A ball that bounces off a floor. It is filled, so that it shows in every theme. */
export const ICON =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">' +
  '<circle cx="20" cy="20" r="20" fill="#a8491f"/>' +
  '<path d="M7 12q6 3 8 16q2-8 6-11M8 31h24" fill="none" stroke="#fff" stroke-width="3" ' +
  'stroke-linecap="round" stroke-linejoin="round"/>' +
  '<circle cx="27" cy="13" r="6" fill="#ffc933"/></svg>';
