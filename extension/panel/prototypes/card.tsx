import type { ComponentChildren } from 'preact';
import { Frame, useStored } from '../../prototypes/frame.tsx';
import { getPrototype } from '../../prototypes/store.ts';
import { gone } from '../../prototypes/viewer.tsx';
import { t } from '../../ui/i18n.ts';
import { PrototypeButtons } from './buttons.tsx';
import { showPrototypes } from './show.ts';

export function PrototypeCard({ data }: { data: unknown }): ComponentChildren {
  const id = String(data);
  const prototype = useStored(getPrototype, id);
  if (!prototype) return prototype === undefined && <p class="step-card hint">{t(gone)}</p>;
  return (
    <div class="step-card prototype-card">
      {/* Inert, so that the prototype cannot take the keyboard from the composer. */}
      <div inert>
        <Frame prototype={prototype} zoom={0.4} />
      </div>
      <div class="prototype-bar">
        <span class="truncate">{prototype.title}</span>
        <PrototypeButtons prototype={prototype} />
        <button type="button" class="button small" onClick={() => showPrototypes(id)}>
          {t({ en: 'Open', zh: '打开' })}
        </button>
      </div>
    </div>
  );
}
