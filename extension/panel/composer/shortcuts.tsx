import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import { ToolPicker } from '../../ui/tool-picker.tsx';
import type { Chat } from '../chat.ts';
import { Dialog, showDialog } from './dialog.tsx';
import { focusComposer } from './focus.ts';

export const shortcutsLabel: Phrase = { en: 'Keyboard shortcuts', zh: '键盘快捷键' };

const [command, alt] = navigator.platform.startsWith('Mac') ? ['⌘', '⌥'] : ['Ctrl', 'Alt'];

const shortcuts: [keys: string, does: Phrase][] = [
  [`${command}+K`, { en: 'Command palette', zh: '命令面板' }],
  [`${command}+Shift+F`, { en: 'Search', zh: '搜索' }],
  [`${command}+.`, { en: 'Choose tools', zh: '选择工具' }],
  [`${command}+/`, { en: 'This list', zh: '显示本列表' }],
  [`${alt}+↑`, { en: 'Previous message', zh: '上一条消息' }],
  [`${alt}+↓`, { en: 'Next message', zh: '下一条消息' }],
  ['Esc', { en: 'Close, or back to typing', zh: '关闭，或回到输入框' }],
  ['Enter', { en: 'Send', zh: '发送' }],
  ['Shift+Enter', { en: 'New line', zh: '换行' }],
  ['↑+↓', { en: 'Earlier input, in an empty box', zh: '输入框为空时调出历史输入' }],
  ['@', { en: 'Tabs and assistants', zh: '标签页和助手' }],
  ['/', { en: 'Your prompts', zh: '我的提示词' }],
];

function Shortcuts({ opensPanel }: { opensPanel: string }): ComponentChildren {
  const all: typeof shortcuts = [[opensPanel, { en: 'Open the panel', zh: '打开侧边栏' }], ...shortcuts];
  return (
    <Dialog title={shortcutsLabel}>
      <dl class="shortcuts">
        {all.map(([keys, does]) => (
          <div key={keys}>
            <dt>{t(does)}</dt>
            <dd>
              {keys ? keys.split('+').map((key) => <kbd key={key}>{key}</kbd>) : t({ en: 'Not set', zh: '未设置' })}
            </dd>
          </div>
        ))}
      </dl>
      <button
        type="button"
        class="button small"
        onClick={() => chrome.tabs.create({ url: 'chrome://extensions/shortcuts' })}
      >
        {t({ en: 'Change the keys that open the panel', zh: '更改打开侧边栏的快捷键' })}
      </button>
    </Dialog>
  );
}

export function showShortcuts(): void {
  void chrome.commands.getAll().then((commands) => {
    showDialog(<Shortcuts opensPanel={commands.find(({ name }) => name === '_execute_action')?.shortcut ?? ''} />);
  });
}

function Tools({ chat }: { chat: Chat }): ComponentChildren {
  return (
    <Dialog title={{ en: 'Tools in this chat', zh: '本对话的工具' }}>
      <ToolPicker
        off={chat.options.intended.value.toolsOff ?? []}
        onChange={(toolsOff) => chat.request.run(() => chat.options.change({ toolsOff }))}
      />
    </Dialog>
  );
}

function moveToMessage(chat: Chat, step: 1 | -1): void {
  const messages = [...document.querySelectorAll<HTMLElement>('[role=log] :is(.user-message, .reply)')].filter((each) =>
    each.checkVisibility(),
  );
  const at = messages.findIndex((each) => each.contains(document.activeElement));
  const next = messages[Math.max((at < 0 ? messages.length : at) + step, 0)];
  chat.following.value = !next;
  if (next) {
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: 'start' });
  } else focusComposer();
}

function actionFor(
  chat: Chat,
  { key, ctrlKey, metaKey, altKey, shiftKey, target }: KeyboardEvent,
): (() => void) | undefined {
  // Ctrl with Alt is how Windows reports AltGr, which types characters.
  if ((ctrlKey || metaKey) && !altKey) {
    if (key === '/') return showShortcuts;
    if (key === '.') return () => showDialog(<Tools chat={chat} />);
  }
  if (altKey && !shiftKey && !(target instanceof HTMLSelectElement) && (key === 'ArrowUp' || key === 'ArrowDown')) {
    return () => moveToMessage(chat, key === 'ArrowUp' ? -1 : 1);
  }
  return key === 'Escape' ? focusComposer : undefined;
}

export function useShortcuts(chat: Chat): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.isComposing || document.querySelector(':modal, :popover-open')) return;
      const act = actionFor(chat, event);
      if (!act) return;
      event.preventDefault();
      act();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, [chat]);
}
