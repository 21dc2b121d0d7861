import { effect } from '@preact/signals';
import { type ComponentChildren, type FunctionComponent, render } from 'preact';
import { Alert } from './alert.tsx';
import { connect, refusal, unreachable } from './core.ts';
import { locale } from './i18n.ts';
import { guardRepeats } from './repeats.ts';
import { onRestoring } from './restoring.ts';
import { settings, settingsLoaded } from './settings.ts';

const coreDown = {
  code: 'unreachable',
  message: {
    en: 'Outrigger is not responding. It keeps trying; if this lasts, reload it at chrome://extensions. Your chats are saved.',
    zh: 'Outrigger 没有响应，正在重试。如果一直如此，请在 chrome://extensions 重新加载。对话均已保存。',
  },
};

function Root({ Page }: { Page: FunctionComponent }): ComponentChildren {
  return (
    <>
      {refusal.value && <Alert problem={refusal.value} />}
      {unreachable.value && <Alert problem={coreDown} />}
      {settingsLoaded.value && <Page />}
    </>
  );
}

/** Connects a page of the extension to the core, and draws it in the user's language and theme. */
export function draw(content: ComponentChildren): void {
  connect();
  guardRepeats(window);
  effect(() => {
    document.documentElement.lang = locale.value;
    document.documentElement.dataset.theme = settings.value.theme;
  });
  render(content, document.body);
}

/** Draws a page once the core has answered. During a restore it is left, so that it writes nothing stale, and then loaded anew. */
export function mount(Page: FunctionComponent): void {
  let leaving = false;
  onRestoring(() => {
    if (!leaving) location.replace(`restore.html?${new URLSearchParams({ back: location.href })}`);
    leaving = true;
  });
  draw(<Root Page={Page} />);
}
