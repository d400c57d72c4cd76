import { isNewer } from "../../../src/core/extension-header.ts";
import type { Wording } from "../../../src/core/wording.ts";

/** A copy of an extension. The version is missing where it cannot be known. */
export interface Copy {
  readonly url: string;
  readonly version?: string;
}

/** What to tell the user. {running} runs in this tab, and {saved} goes into the project. */
export const OUTCOMES = {
  saveAndReload: {
    en: "{name} {saved} will be saved with this project, but this tab still runs {running}. To finish upgrading: save the project, reload the page, and open the saved project.",
    zh: "保存作品时会带上 {name} {saved}，但这个标签页仍在运行 {running}。要完成升级：请保存作品，刷新页面，再打开刚保存的作品。",
  },
  reload: {
    en: "This project carries {name} {saved}, but this tab still runs {running}. Saving keeps {saved}. To run it, reload the page and open the project again.",
    zh: "这个作品带有 {name} {saved}，但这个标签页仍在运行 {running}。保存时会保留 {saved}。要运行它，请刷新页面，再重新打开作品。",
  },
  upgraded: {
    en: "This project came with an older {name}, and now runs {running}. Save it to keep the upgrade.",
    zh: "这个作品原来带的是较旧的 {name}，现在运行的是 {running}。保存作品即可完成升级。",
  },
  linked: {
    en: "This project came with an older {name}, and now runs {running} from a web address. Saved like this, it will need that address. To put {name} inside the project, add its file before you save.",
    zh: "这个作品原来带的是较旧的 {name}，现在运行的是来自网址的 {running}。这样保存后，作品将依赖那个网址。要把 {name} 放进作品里，请在保存前添加它的文件。",
  },
  embedded: {
    en: "{name} {running} will now be saved inside the project, which then needs no web address.",
    zh: "{name} {running} 现在会保存在作品里，作品不再依赖网址。",
  },
  replaced: {
    en: "This project came with a copy of {name} whose version is not known. Saving replaces it with {saved}. To keep it, do not save: reload the page, and open the project first.",
    zh: "这个作品原来的 {name} 版本未知。保存时它会被换成 {saved}。如果想保留它，请不要保存：先刷新页面，再直接打开作品。",
  },
  same: {
    en: "{name} {running} is already loaded. Nothing has changed.",
    zh: "{name} {running} 已经加载，没有任何改变。",
  },
  refused: {
    en: "The {name} that you added is older, or its version is not known, so it was not used. The project keeps {saved}.",
    zh: "你添加的 {name} 较旧或版本未知，所以没有使用。作品仍保留 {saved}。",
  },
} satisfies Record<string, Wording>;

export type Outcome = keyof typeof OUTCOMES;

const isEmbedded = (url: string): boolean => url.startsWith("data:");

/** Of two copies of one version, an embedded one wins, because it needs no server. */
function newerOf(kept: Required<Copy>, { url, version }: Copy): Required<Copy> {
  if (!version) return kept;
  const embeds = version === kept.version && isEmbedded(url) && !isEmbedded(kept.url);
  return embeds || isNewer(version, kept.version) ? { url, version } : kept;
}

/** Chooses which copy of an extension a save carries: the newest of the tab's and the project's. */
export class CopyChoice {
  /** The user never allowed this one to run, so it must not spread to other projects. */
  private carried?: Copy;

  /** `loaded` is the newest copy that the user has loaded in this tab. */
  constructor(
    private readonly running: string,
    private loaded: Required<Copy>,
  ) {}

  get saved(): Required<Copy> {
    return this.carried ? newerOf(this.loaded, this.carried) : this.loaded;
  }

  copyAdded(copy: Copy): Outcome {
    const before = this.saved.url;
    this.loaded = newerOf(this.loaded, copy);
    if (copy.version !== this.saved.version) return "refused";
    if (copy.version !== this.running) return "saveAndReload";
    return isEmbedded(this.saved.url) === isEmbedded(before) ? "same" : "embedded";
  }

  projectOpened(copy: Copy): Outcome | undefined {
    this.carried = copy;
    const { version } = copy.url === this.loaded.url ? this.loaded : copy;
    if (!version) return "replaced";
    if (version === this.saved.version) return version === this.running ? undefined : "reload";
    if (this.saved.version !== this.running) return "saveAndReload";
    return isEmbedded(this.saved.url) ? "upgraded" : "linked";
  }

  projectClosed(): void {
    this.carried = undefined;
  }
}
