/** The published types lack this. */
interface ExtensionManager {
  allAsyncExtensionsLoaded(): Promise<void> | undefined;
}

/** Calls back once the editor is shown and no extension is loading. Outside it, never. */
export function whenEditorIsReady(callback: () => void): void {
  const manager = Scratch.vm.extensionManager as unknown as ExtensionManager;
  void Scratch.gui
    ?.getBlockly()
    .then(() => manager.allAsyncExtensionsLoaded())
    .then(callback, callback);
}
