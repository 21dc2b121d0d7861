import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { guarded } from './guard.ts';
import { onPrototypesChanged, type Prototype } from './store.ts';
import './prototypes.css';

/** What `read` finds in the library, kept up to date. It is null until the first read ends. */
export function useStored<Value>(read: (id: string) => Promise<Value>, id = ''): Value | null {
  const [stored, setStored] = useState<Value | null>(null);
  useEffect(() => {
    const load = (): void => void read(id).then(setStored);
    load();
    return onPrototypesChanged(load);
  }, [read, id]);
  return stored;
}

export function Frame({ prototype, zoom }: { prototype: Prototype; zoom: number }): ComponentChildren {
  const size = `${100 / zoom}%`;
  return (
    <div class="prototype-frame">
      <iframe
        key={prototype.updatedAt}
        title={prototype.title}
        src="/sandbox.html"
        sandbox="allow-scripts allow-forms"
        loading="lazy"
        style={{ width: size, height: size, scale: String(zoom) }}
        onLoad={({ currentTarget }) => currentTarget.contentWindow?.postMessage(guarded(prototype.html), '*')}
      />
    </div>
  );
}
