// How pages hear that a restore is replacing the profile.
const channelName = 'restoring';

/** `share` is from 0 to 1. */
export function announceRestoring(share: number): void {
  const channel = new BroadcastChannel(channelName);
  channel.postMessage(share);
  channel.close();
}

export function onRestoring(listener: (share: number) => void): void {
  new BroadcastChannel(channelName).onmessage = ({ data }): void => listener(data);
}

export function openRestore(): void {
  void chrome.tabs.create({ url: 'restore.html' });
}
