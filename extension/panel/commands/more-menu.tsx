import { Command as CommandIcon, Ellipsis } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { Popover } from '../../ui/popover.tsx';
import type { Task } from '../../ui/task.ts';
import type { Chat } from '../chat.ts';
import { ChordHint } from './chord.tsx';
import { type Command, commandsFor } from './commands.ts';
import { paletteChord, paletteLabel, showPalette } from './palette.tsx';
import './commands.css';

export function Group({
  task,
  commands,
  close,
}: {
  task: Task;
  commands: Command[];
  close(): void;
}): ComponentChildren {
  return (
    <div class="commands">
      {commands
        .filter(({ onScreen }) => !onScreen)
        .map(({ label, icon: Icon, chord, run }) => (
          <button
            key={label.en}
            type="button"
            onClick={() => {
              close();
              void task.run(run);
            }}
          >
            <Icon />
            {t(label)}
            <ChordHint chord={chord} />
          </button>
        ))}
    </div>
  );
}

export function MoreMenu({ chat }: { chat: Chat }): ComponentChildren {
  const palette: Command = {
    label: paletteLabel,
    icon: CommandIcon,
    chord: paletteChord,
    run: () => showPalette(chat),
  };
  return (
    <div class="more-menu">
      <Popover
        place="below end"
        trigger={(opens) => <IconButton {...opens} icon={Ellipsis} label={{ en: 'Menu', zh: '菜单' }} />}
      >
        {(close) =>
          commandsFor(chat).map((group, index, all) => (
            <Group
              key={group[0]?.label.en}
              task={chat.request}
              commands={index === all.length - 1 ? [palette, ...group] : group}
              close={close}
            />
          ))
        }
      </Popover>
    </div>
  );
}
