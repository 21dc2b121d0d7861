import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import type { Task } from '../../ui/task.ts';
import { ChordHint } from './chord.tsx';
import './command-group.css';

export interface Command {
  label: Phrase;
  /** Tells apart commands with one label. */
  key?: string;
  icon: LucideIcon;
  /** Pressed with Ctrl or ⌘, it runs the command. */
  chord?: string;
  run(): unknown;
  /** It has a control of its own, so the menu leaves it to the palette. */
  onScreen?: boolean;
}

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
