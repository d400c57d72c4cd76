/** A cube with two jointed bones on it. It is filled, so that it shows in every theme. */
export const ICON =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">' +
  '<path d="M20 0l18 10v20L20 40 2 30V10z" fill="#0b7f92"/>' +
  '<path d="M20 0l18 10-18 10L2 10z" fill="#2fb6cb"/>' +
  '<path d="M20 20l18-10v20L20 40z" fill="#085e6c"/>' +
  '<path d="M15 10l11 10-11 10" fill="none" stroke="#fff" stroke-width="3"/>' +
  '<g fill="#fff"><circle cx="15" cy="10" r="4"/><circle cx="15" cy="30" r="4"/></g>' +
  '<circle cx="26" cy="20" r="5" fill="#ffc933"/></svg>';
