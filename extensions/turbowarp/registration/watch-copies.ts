// Left alone, TurboWarp shows a category for each copy of an extension that is added, and saves the
// copy that was added last, whatever the open project came with.
import { embeddedVersion } from "../../../src/core/extension-header.ts";
import { translate } from "../../shared/translate.ts";
import { isSupported } from "../feature-check.ts";
import { NEWEST_COPY } from "../features.ts";
import { Banner } from "./banner.ts";
import { CopyChoice, type Outcome, OUTCOMES } from "./copy-choice.ts";

interface PrivateVM {
  extensionManager: {
    /** The name of the service that answers for each extension. */
    _loadedExtensions: Map<string, string>;
    _registerExtensionInfo(service: string, info: { id: string }): void;
    getExtensionURLs(): Record<string, string>;
  };
  runtime: {
    _blockInfo: { id: string }[];
    resetAllCaches(): void;
  };
  installTargets(
    targets: unknown,
    extensions: { extensionURLs?: Map<string, string> },
    wholeProject: boolean,
  ): Promise<void>;
}

/**
 * Keeps one category for the extension, and its newest copy in what is saved. Call it once for a
 * tab, just before registering. It gives the function by which a copy announces its version.
 */
export function watchCopies(
  id: string,
  name: string,
  running: string,
): ((version: string) => void) | undefined {
  if (!isSupported(NEWEST_COPY)) return undefined;
  const vm = Scratch.vm as unknown as PrivateVM;
  const { runtime, extensionManager: manager } = vm;
  const loadedUrls = manager.getExtensionURLs.bind(manager);
  const register = manager._registerExtensionInfo.bind(manager);
  const installTargets = vm.installTargets.bind(vm);
  const banner = new Banner();
  const earlierUrl: string | undefined = loadedUrls()[id];
  let messages = 0;
  let announced: string | undefined;
  let first: { choice: CopyChoice; service: string } | undefined;

  const tell = ({ saved }: CopyChoice, outcome?: Outcome): void => {
    if (!outcome) return;
    const turn = ++messages;
    const text = translate(OUTCOMES[outcome], { name, running, saved: saved.version });
    // Someone who only plays has nothing to save, so this waits for the editor.
    void Scratch.gui?.getBlockly().then(() => turn === messages && banner.show(text));
  };
  const add = (choice: CopyChoice, url: string, version?: string): void => {
    const before = choice.saved;
    tell(choice, choice.copyAdded({ url, version }));
    // The editor then warns of a reload that would lose the upgrade.
    if (choice.saved.url !== before.url) Scratch.vm.runtime.emitProjectChanged();
  };
  const open = (choice: CopyChoice, url: string): void =>
    tell(choice, choice.projectOpened({ url, version: embeddedVersion(id, url) }));

  const registered = (service: string): void => {
    const url = loadedUrls()[id];
    const version = announced ?? embeddedVersion(id, url);
    announced = undefined;
    if (first) {
      manager._loadedExtensions.set(id, first.service);
      return add(first.choice, url, version);
    }
    const isUpgrade = version !== running && earlierUrl !== undefined;
    const choice = new CopyChoice(running, { url: isUpgrade ? earlierUrl : url, version: running });
    first = { choice, service };
    if (isUpgrade) add(choice, url, version);
    // What was there ran in the sandbox, or was someone else's, and this copy has taken its place.
    else if (earlierUrl) open(choice, earlierUrl);
  };

  manager._registerExtensionInfo = (service, info) => {
    if (info.id !== id) return register(service, info);
    // TurboWarp notes the copy's URL straight after this call.
    queueMicrotask(() => registered(service));
    if (first) return;
    runtime._blockInfo = runtime._blockInfo.filter((category) => category.id !== id);
    register(service, info);
    // Compiled scripts hold the functions of the copy that was there.
    if (earlierUrl) runtime.resetAllCaches();
  };
  manager.getExtensionURLs = () => ({
    ...loadedUrls(),
    ...(first && { [id]: first.choice.saved.url }),
  });
  vm.installTargets = async (targets, extensions, wholeProject) => {
    await installTargets(targets, extensions, wholeProject);
    const url = extensions.extensionURLs?.get(id);
    if (first && url && wholeProject) open(first.choice, url);
  };
  Scratch.vm.runtime.on("RUNTIME_DISPOSED", () => {
    first?.choice.projectClosed();
    messages++;
    banner.hide();
  });
  return (version) => void (announced = version);
}
