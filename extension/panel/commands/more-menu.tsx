import { Command as CommandIcon, Ellipsis } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton } from '../../ui/controls.tsx';
import { Popover } from '../../ui/popover.tsx';
import { type Command, Group } from '../parts/command-group.tsx';
import type { Chat } from '../state/chat.ts';
import { commandsFor } from './commands.ts';
import { paletteChord, paletteLabel, showPalette } from './palette.tsx';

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
