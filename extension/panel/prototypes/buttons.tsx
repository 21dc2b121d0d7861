import { ExternalLink, WandSparkles } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Prototype } from '../../prototypes/store.ts';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { focusComposer } from '../parts/focus.ts';
import { openChat } from '../state/chats.ts';

function openInTab({ id }: Prototype): void {
  void chrome.tabs.create({ url: `/prototype.html#${id}` });
}

/** Starts a message that asks for a change. Naming the tool gets it offered to the model. */
function refine({ id, title }: Prototype): void {
  const { text } = openChat.value;
  const request = t({
    en: `Refine the prototype “${title}” (preview_ui, prototypeId ${id}; get it first): `,
    zh: `优化原型“${title}”（preview_ui，prototypeId ${id}，请先读取）：`,
  });
  text.value = request + text.value;
  focusComposer();
}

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
