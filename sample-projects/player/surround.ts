// The page around the stage: its words, the list of samples and the extensions' URLs.
import { trustedOrigin } from "../../src/cli/serve/adding.ts";
import { byId, element } from "./dom.ts";
import type { ListedSample, Site } from "./site.ts";
import { language, say, WORDS } from "./words.ts";

/** This page's address, with some parameters changed. */
function addressWith(changes: Record<string, string | null>): string {
  const parameters = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) parameters.delete(name);
    else parameters.set(name, value);
  }
  return `?${parameters}`;
}

export const viewerAddress = (): string => addressWith({ sample: null, viewer: "" });

export function fillWords(): void {
  document.documentElement.lang = language() === "zh" ? "zh-CN" : "en";
  for (const part of document.querySelectorAll<HTMLElement>("[data-words], [data-label]")) {
    const { words, label } = part.dataset as Record<string, keyof typeof WORDS | undefined>;
    if (words) part.textContent = say(WORDS[words]);
    if (label) part.title = part.ariaLabel = say(WORDS[label]);
  }
}

function copyButton(url: string): HTMLButtonElement {
  const copy = element("button", {}, say(WORDS.copy));
  copy.onclick = async (): Promise<void> => {
    await navigator.clipboard.writeText(url);
    copy.textContent = say(WORDS.copied);
    setTimeout(() => (copy.textContent = say(WORDS.copy)), 1500);
  };
  return copy;
}

/** Offers each file for download, and its URL too where TurboWarp would trust that. */
export function listExtensions({ extensions }: Site): void {
  const trusted = trustedOrigin(location.host);
  const [main, physics, ...others] = extensions.map((file) => {
    const url = trusted && new URL(file, trusted + location.pathname).href;
    const link = element("a", { href: file, download: file }, url ?? file);
    return element("li", {}, link, ...(url ? [copyButton(url)] : []));
  });
  byId("extensions").replaceChildren(main);
  byId("physics-extension").replaceChildren(physics);
  byId("other-extensions").replaceChildren(...others);
  const paragraphs = trusted
    ? [say(WORDS.byUrl), `${say(WORDS.safari)} ${say(WORDS.byFile)}`]
    : [say(WORDS.byFile), say(WORDS.otherPort)];
  byId("how-to-add").replaceChildren(...paragraphs.map((text) => element("p", {}, text)));
}

/** Shows which sample is open. None means the viewer. */
export function showPlace({ samples }: Site, open?: ListedSample): void {
  const title = say(open?.title ?? WORDS.viewer);
  document.title = `${title} · Rig3D`;
  byId("title").textContent = title;
  byId("description").textContent = open ? say(open.description) : "";
  const download = byId<HTMLAnchorElement>("download");
  download.hidden = !open;
  if (open) download.href = `samples/${open.name}.sb3`;

  // Links load the page afresh, so that no sample inherits another's extensions or settings.
  const link = (href: string, text: string, isOpen: boolean): HTMLAnchorElement =>
    element("a", { href, ariaCurrent: isOpen ? "page" : null }, text);
  byId("samples").replaceChildren(
    ...samples.map((sample) =>
      link(addressWith({ sample: sample.name, viewer: null }), say(sample.title), sample === open),
    ),
    link(viewerAddress(), say(WORDS.viewer), !open),
  );
  byId<HTMLAnchorElement>("language").href = addressWith({
    lang: language() === "zh" ? "en" : "zh",
  });
}
