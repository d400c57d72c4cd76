// TurboWarp's VM on the page.
import { language } from "./words.ts";

/** The parts of @turbowarp/scaffolding that the page uses. Its own types need a git dependency. */
interface Host {
  shouldConnectPeripherals: boolean;
  setup(): void;
  appendTo(element: HTMLElement): void;
  relayout(): void;
  setExtensionSecurityManager(answers: object): void;
  loadProject(sb3: ArrayBuffer): Promise<void>;
  greenFlag(): void;
  stopAll(): void;
  vm: {
    setLocale(locale: string): Promise<void>;
    extensionManager: {
      isExtensionLoaded(id: string): boolean;
      loadExtensionURL(url: string): Promise<void>;
    };
    runtime: {
      targets: object[];
      getOpcodeFunction(opcode: string): (args: object, util: object) => unknown;
    };
  };
}

declare const Scaffolding: { Scaffolding: new () => Host };

export class Player {
  private readonly host = new Scaffolding.Scaffolding();

  constructor(container: HTMLElement) {
    const { host } = this;
    host.shouldConnectPeripherals = false;
    host.setup();
    host.appendTo(container);
    // The page opens only the projects that were built with it.
    host.setExtensionSecurityManager({
      getSandboxMode: "unsandboxed",
      canLoadExtensionFromProject: true,
    });
    void host.vm.setLocale(language === "zh" ? "zh-cn" : "en");
    // The mouse is measured against where the stage was at the last layout.
    addEventListener("scroll", () => host.relayout());
    new ResizeObserver(() => host.relayout()).observe(container);
  }

  async open(url: string): Promise<void> {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    await this.host.loadProject(await response.arrayBuffer());
    this.greenFlag();
  }

  async loadRig3D(): Promise<void> {
    const { extensionManager } = this.host.vm;
    if (extensionManager.isExtensionLoaded("rig3d")) return;
    await extensionManager.loadExtensionURL(new URL("rig3d.js", location.href).href);
  }

  /** Runs one of Rig3D's blocks. */
  async run(opcode: string, args: object = {}): Promise<string> {
    const { runtime } = this.host.vm;
    const block = runtime.getOpcodeFunction(`rig3d_${opcode}`);
    return String((await block(args, { target: runtime.targets[0] })) ?? "");
  }

  greenFlag(): void {
    this.host.greenFlag();
  }

  stop(): void {
    this.host.stopAll();
  }
}
