import { ExternalLink, WandSparkles } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Frame, useStored } from '../../prototypes/frame.tsx';
import { getPrototype, type Prototype } from '../../prototypes/store.ts';
import { gone } from '../../prototypes/viewer.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { openInTab, refine, showPrototypes } from './show.ts';

export function PrototypeButtons({ prototype, leave }: { prototype: Prototype; leave?(): void }): ComponentChildren {
  return (
    <>
      <IconButton
        class="small"
        icon={WandSparkles}
        label={{ en: 'Refine', zh: '继续优化' }}
        onClick={() => {
          leave?.();
          refine(prototype);
        }}
      />
      <IconButton
        class="small"
        icon={ExternalLink}
        label={{ en: 'Open in a tab', zh: '在标签页中打开' }}
        onClick={() => openInTab(prototype)}
      />
    </>
  );
}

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
