/** The only release whose header has no version. */
export const FIRST_RELEASE = "1.0.0";

/** Enough of a data URL for the header, even if every character is escaped. */
const HEADER_LENGTH = 2000;

export const isNewer = (version: string, other: string): boolean =>
  version.localeCompare(other, "en", { numeric: true }) > 0;

/** The header is ASCII. The loader's `decodeDataUrl` would double the size of the Matrix extension. */
function headerOf(url: string): string {
  const [, type, body] = /^data:([^,]*),([^]*)/i.exec(url.slice(0, HEADER_LENGTH)) ?? [];
  if (!body) return "";
  const text = /;base64$/i.test(type)
    ? atob(/^([\dA-Za-z+/]{4})*/.exec(body)![0])
    : body.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return text.split(/\r?\n\r?\n/)[0];
}

/**
 * The version of our extension `id` that a project carries at `url`. It is undefined for a web
 * address, and for someone else's extension with the same id.
 */
export function embeddedVersion(id: string, url: string): string | undefined {
  const header = headerOf(url);
  const field = (name: string): string | undefined =>
    new RegExp(`^// ${name}: (.*)`, "m").exec(header)?.[1];
  if (field("ID") !== id || field("By") !== "Rig3D") return undefined;
  return /^\d+\.\d+\.\d+/.exec(field("Version") ?? FIRST_RELEASE)?.[0];
}
