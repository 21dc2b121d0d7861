import { useSignal } from '@preact/signals';
import { MessageSquare, SquareSlash } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useId } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { closeDialog, Dialog, showDialog } from '../../ui/dialog.tsx';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { ChordHint, chordOf } from '../parts/chord.tsx';
import type { Command } from '../parts/command-group.tsx';
import { insert } from '../parts/insert.ts';
import type { Chat } from '../state/chat.ts';
import { chatsOn, switchChat } from '../state/chats.ts';
import { commandsFor } from './commands.ts';
import './palette.css';

export const paletteLabel: Phrase = { en: 'Command palette', zh: '命令面板' };
export const paletteChord = 'K';

const maxRows = 40;

/** Commands, then saved prompts, then chats, whose name in either language holds every word. */
function matching(chat: Chat, typed: string): Command[] {
  const words = typed.toLowerCase().split(/\s+/);
  const chats = chatsOn('listed').map(({ id, title }) => ({
    label: { en: title, zh: title },
    key: id,
    icon: MessageSquare,
    run: () => switchChat(id),
  }));
  const prompts = settings.value.prompts.map(({ id, name, text }) => ({
    label: { en: name, zh: name },
    key: `prompt/${id}`,
    icon: SquareSlash,
    run: () => insert(chat, text),
  }));
  return [...commandsFor(chat).flat(), ...prompts, ...chats]
    .filter(({ label }) => words.every((word) => `${label.en} ${label.zh}`.toLowerCase().includes(word)))
    .slice(0, maxRows);
}

function closeOnOwnKeys(event: KeyboardEvent): void {
  if (chordOf(event) !== paletteChord) return;
  event.preventDefault();
  closeDialog();
}

function Palette({ chat }: { chat: Chat }): ComponentChildren {
  const [typed, cursor, list] = [useSignal(''), useSignal(0), useId()];
  const rows = matching(chat, typed.value);
  const current = `${list}-${cursor.value}`;
  useEffect(() => document.getElementById(current)?.scrollIntoView({ block: 'nearest' }), [current]);
  const choose = (command: Command | undefined): void => {
    if (!command) return;
    closeDialog();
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
    <Dialog title={paletteLabel} class="palette" head={false} light onKeyDown={closeOnOwnKeys}>
      <input
        class="input"
        role="combobox"
        aria-expanded={rows.length > 0}
        aria-controls={list}
        aria-activedescendant={rows.length ? current : undefined}
        aria-label={t(paletteLabel)}
        placeholder={t({ en: 'Find a command, prompt or chat', zh: '查找命令、提示词或对话' })}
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
            <ChordHint chord={row.chord} />
          </button>
        ))}
      </div>
    </Dialog>
  );
}

export function showPalette(chat: Chat): void {
  showDialog(<Palette chat={chat} />);
}
