// Chrome does not say which element holds a frame, so the frame says where it sits in its parent.
import { idOf } from '../handles.ts';
import { allRoots } from '../model/tree.ts';

const callers = new Map<string, MessageEventSource | null>();

addEventListener('message', ({ data, source }) => {
  if (typeof data === 'string' && data.startsWith('outrigger-frame:')) callers.set(data, source);
});

/** The element that holds the frame with this index or, for one in a shadow root, that posted this message. */
export function frameHost(place: number | string): number | undefined {
  const wanted = typeof place === 'number' ? window[place] : callers.get(place);
  const roots = typeof place === 'number' ? [document] : allRoots();
  const hosts = roots.flatMap((root) => [...root.querySelectorAll<HTMLIFrameElement>('iframe,frame')]);
  const host = hosts.find(({ contentWindow }) => contentWindow === wanted);
  return host && idOf(host);
}
