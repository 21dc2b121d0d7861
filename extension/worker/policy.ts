let changed: (() => void) | undefined;
/** The policy changed after the core read it, and before the core listened. */
let missed = false;

/** What the core needs to know its locks. */
export const managed = {
  readManifest: async (): Promise<string> => JSON.stringify(chrome.runtime.getManifest()),
  async readPolicy(): Promise<string> {
    missed = false;
    return JSON.stringify(await chrome.storage.managed.get(null));
  },
  async onPolicy(listener: () => void): Promise<void> {
    changed = listener;
    if (missed) listener();
  },
};

/** Tells a core that is running. One that is starting reads the policy itself. */
export function listenToPolicy(): void {
  chrome.storage.managed.onChanged.addListener(() => {
    missed = true;
    changed?.();
  });
}
