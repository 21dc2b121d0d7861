import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { Dialog, showDialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { ToolPicker } from '../../ui/tool-picker.tsx';
import { altKey, commandKey } from '../parts/chord.tsx';
import type { Chat } from '../state/chat.ts';

export const shortcutsLabel: Phrase = { en: 'Keyboard shortcuts', zh: '键盘快捷键' };

const shortcuts: [keys: string, does: Phrase][] = [
  [`${commandKey}+K`, { en: 'Command palette', zh: '命令面板' }],
  [`${commandKey}+Shift+F`, { en: 'Search', zh: '搜索' }],
  [`${commandKey}+Shift+E`, { en: 'Workspace', zh: '工作区' }],
  [`${commandKey}+.`, { en: 'Choose tools', zh: '选择工具' }],
  [`${commandKey}+/`, { en: 'This list', zh: '显示本列表' }],
  [`${altKey}+↑`, { en: 'Previous message', zh: '上一条消息' }],
  [`${altKey}+↓`, { en: 'Next message', zh: '下一条消息' }],
  [`${altKey}+Shift+↑`, { en: 'First message', zh: '第一条消息' }],
  [`${altKey}+Shift+↓`, { en: 'Last message', zh: '最后一条消息' }],
  ['Esc', { en: 'Close, or back to typing', zh: '关闭，或回到输入框' }],
  ['Enter', { en: 'Send', zh: '发送' }],
  ['Shift+Enter', { en: 'New line', zh: '换行' }],
  ['↑+↓', { en: 'Earlier input, in an empty box', zh: '输入框为空时调出历史输入' }],
  ['@', { en: 'Tabs, assistants and MCP servers', zh: '标签页、助手和 MCP 服务器' }],
  ['/', { en: 'Your prompts and skills', zh: '我的提示词和技能' }],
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

export function showTools(chat: Chat): void {
  showDialog(<Tools chat={chat} />);
}
