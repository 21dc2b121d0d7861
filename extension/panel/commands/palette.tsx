import { signal, useSignal } from '@preact/signals';
import { MessageSquare } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import type { Chat } from '../chat.ts';
import { chatsOn, showChat } from '../chats.ts';
import { type Command, commandsFor } from './commands.ts';

export const paletteLabel: Phrase = { en: 'Command palette', zh: '命令面板' };

const maxRows = 40;
const isOpen = signal(false);

export function togglePalette(): void {
  isOpen.value = !isOpen.value;
}

/** Commands, then chats, whose name in either language holds every word. */
function matching(chat: Chat, typed: string): Command[] {
  const words = typed.toLowerCase().split(/\s+/);
  const chats = chatsOn('listed').map(({ id, title }) => ({
    label: { en: title, zh: title },
    key: id,
    icon: MessageSquare,
    run: () => showChat(id),
  }));
  return [...commandsFor(chat).flat(), ...chats]
    .filter(({ label }) => words.every((word) => `${label.en} ${label.zh}`.toLowerCase().includes(word)))
    .slice(0, maxRows);
}

function PaletteDialog({ chat }: { chat: Chat }): ComponentChildren {
  const dialog = useRef<HTMLDialogElement>(null);
  const [typed, cursor, list] = [useSignal(''), useSignal(0), useId()];
  const rows = matching(chat, typed.value);
  const current = `${list}-${cursor.value}`;
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => document.getElementById(current)?.scrollIntoView({ block: 'nearest' }), [current]);
  const choose = (command: Command | undefined): void => {
    if (!command) return;
    dialog.current?.close();
    void chat.request.run(command.run);
  };
  const onKey = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: rows.length - 1 }[event.key];
    if (event.isComposing || (step === undefined && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step === undefined) choose(rows[cursor.value]);
    else if (rows.length) cursor.value = (cursor.value + step) % rows.length;
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, for which there is Escape
    <dialog
      ref={dialog}
      class="palette"
      aria-label={t(paletteLabel)}
      onClose={() => {
        isOpen.value = false;
      }}
      onClick={({ target }) => target === dialog.current && dialog.current?.close()}
    >
      <input
        class="input"
        role="combobox"
        aria-expanded={rows.length > 0}
        aria-controls={list}
        aria-activedescendant={rows.length ? current : undefined}
        aria-label={t(paletteLabel)}
        placeholder={t({ en: 'Type a command or a chat’s title', zh: '输入命令或对话标题' })}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
          cursor.value = 0;
        }}
        onKeyDown={onKey}
      />
      {rows.length === 0 && <p class="hint chat-list-empty">{t({ en: 'Nothing found', zh: '没有找到' })}</p>}
      <div id={list} class="commands" role="listbox" aria-label={t(paletteLabel)} hidden={rows.length === 0}>
        {rows.map((row, index) => (
          <button
            key={row.key ?? row.label.en}
            id={`${list}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === cursor.value}
            onClick={() => choose(row)}
          >
            <row.icon />
            <span class="truncate">{t(row.label)}</span>
          </button>
        ))}
      </div>
    </dialog>
  );
}

/** Ctrl+K opens the palette, and Ctrl+Shift+F the search. */
export function Palette({ chat }: { chat: Chat }): ComponentChildren {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const chord =
        (event.ctrlKey || event.metaKey) &&
        !event.altKey &&
        `${event.shiftKey ? 'shift+' : ''}${event.key.toLowerCase()}`;
      if (chord === 'k') togglePalette();
      else if (chord === 'shift+f') chat.sheet.value = 'search';
      else return;
      event.preventDefault();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [chat]);
  return isOpen.value && <PaletteDialog chat={chat} />;
}
