import { type Signal, useSignal } from '@preact/signals';
import { MousePointerClick } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { WatchedPart } from '../../generated/wire.gen.ts';
import { admits } from '../../page/sites.ts';
import { watchingIn } from '../../tools/support/watched-page.ts';
import { Alert } from '../../ui/alert.tsx';
import { t } from '../../ui/i18n.ts';
import { locks } from '../../ui/locks.ts';
import { badInput } from '../../ui/problem.ts';
import { useTask } from '../../ui/task.ts';
import { findCurrentTab } from '../state/current-tab.ts';

const noPage = badInput({
  en: 'Open the page to watch in a tab, then pick. It must be a web page that Outrigger may read.',
  zh: '请先在标签页中打开要监视的页面再选取。它必须是 Outrigger 可读取的网页。',
});

/** Picking takes the address from the page too, as the element means nothing on another. */
export function PartPicker({
  part,
  url,
}: {
  part: Signal<WatchedPart | undefined>;
  url: Signal<string>;
}): ComponentChildren {
  const picking = useTask();
  const open = useSignal<{ tab: number; port: chrome.runtime.Port }>();
  const marked = useSignal('');
  const stop = (): void => {
    open.peek()?.port.disconnect();
    [open.value, marked.value] = [undefined, ''];
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: it reads only signals
  useEffect(() => stop, []);
  const pick = async (): Promise<void> => {
    const { id = 0, url: address = '' } = (await findCurrentTab()) ?? {};
    if (!address.startsWith('http') || !admits(locks.value.sites, address)) throw noPage;
    await watchingIn(id)
      .endWithPanel()
      .catch(() => Promise.reject(noPage));
    open.value = { tab: id, port: chrome.tabs.connect(id, { name: 'picker', frameId: 0 }) };
    const picked = await watchingIn(id).pick().finally(stop);
    if (picked) [part.value, url.value] = [picked, (await chrome.tabs.get(id)).url ?? address];
  };
  const steer = async (event: KeyboardEvent): Promise<void> => {
    if (!open.value || !/^(Arrow|Enter|Escape)/.test(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    marked.value = await watchingIn(open.value.tab).steerPicker(event.key);
  };
  const chosen = part.value ? `“${part.value.sample}”` : t({ en: 'The page’s main content', zh: '页面的主要内容' });
  const keys = t({
    en: 'Click it on the page. Or use ↑ ↓ to move, → to go in, ← to go out, and Enter.',
    zh: '请在页面上点击它。也可用 ↑ ↓ 移动，→ 进入，← 退出，再按 Enter。',
  });
  return (
    <fieldset class="watch-part">
      <legend>{t({ en: 'What to watch', zh: '监视内容' })}</legend>
      <p role="status">{open.value ? marked.value || keys : chosen}</p>
      <div class="workflow-actions">
        <button
          type="button"
          class="button small"
          onKeyDown={steer}
          onClick={() => (open.value ? stop() : picking.run(pick))}
        >
          <MousePointerClick />
          {t(open.value ? { en: 'Stop picking', zh: '停止选取' } : { en: 'Pick an element', zh: '选取元素' })}
        </button>
        {part.value && (
          <button
            type="button"
            class="button small"
            onClick={() => {
              part.value = undefined;
            }}
          >
            {t({ en: 'Use the whole page', zh: '改为整个页面' })}
          </button>
        )}
      </div>
      <Alert problem={picking.problem.value} />
    </fieldset>
  );
}
