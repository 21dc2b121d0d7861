import type { ComponentChildren } from 'preact';
import { t } from '../ui/i18n.ts';
import { mount } from '../ui/mount.tsx';
import { useStored } from './frame.tsx';
import { getPrototype } from './store.ts';
import { gone, Viewer } from './viewer.tsx';

function PrototypeTab(): ComponentChildren {
  const prototype = useStored(getPrototype, location.hash.slice(1));
  if (prototype === null) return null;
  document.title = prototype?.title ?? 'Outrigger';
  return (
    <main class="prototype-tab">{prototype ? <Viewer prototype={prototype} /> : <p class="hint">{t(gone)}</p>}</main>
  );
}

mount(PrototypeTab);
