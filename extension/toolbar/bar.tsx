import { useSignal } from '@preact/signals';
import { Ban, Ellipsis, EyeOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Problem, ToolbarAction, ToolbarLook, ToolbarRequest } from '../generated/wire.gen.ts';
import { unreachable } from './exchange.ts';
import { ActionIcon, isOwn, SmallButton } from './icons.tsx';
import { once } from './link.ts';
import { t } from './look.ts';

interface Props {
  look: ToolbarLook;
  onAction(action: ToolbarAction): void;
  onClose(): void;
}

const steps: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function moveFocus(event: KeyboardEvent): void {
  const step = steps[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...(event.currentTarget as Element).querySelectorAll('button')];
  buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus();
}

export function Bar({ look, onAction, onClose }: Props): ComponentChildren {
  const expanded = useSignal(false);
  const problem = useSignal<Problem>();

  async function request(sent: ToolbarRequest): Promise<void> {
    problem.value = (await once(sent).catch(() => ({ problem: unreachable }))).problem;
    if (!problem.value) onClose();
  }

  function hide(): void {
    globalThis.outriggerToolbarHidden = true;
    onClose();
  }

  function button(action: ToolbarAction, iconOnly: boolean): ComponentChildren {
    const name = t(action.label);
    return (
      <button
        key={action.id}
        type="button"
        class="action"
        aria-label={name}
        title={name}
        onClick={() => onAction(action)}
      >
        {iconOnly && isOwn(action.id) ? <b>{[...name][0]}</b> : <ActionIcon action={action.id} />}
        {!iconOnly && <span class="truncate">{name}</span>}
      </button>
    );
  }

  return (
    <div
      class="bar"
      role="toolbar"
      aria-label={t({ en: 'Selected text', zh: '选中的文本' })}
      style={{ maxWidth: `${innerWidth - 34}px`, maxHeight: `${innerHeight - 18}px` }}
      onKeyDown={moveFocus}
      // A click leaves the focus, and with it the selection, in the page.
      onMouseDown={(event) => event.preventDefault()}
    >
      <div class="bar-row">
        {look.actions.slice(0, look.shown).map((action) => button(action, look.iconsOnly))}
        <SmallButton
          icon={Ellipsis}
          label={{ en: 'More', zh: '更多' }}
          aria-expanded={expanded.value}
          onClick={() => {
            expanded.value = !expanded.value;
          }}
        />
      </div>
      {expanded.value && (
        <div class="bar-menu">
          {look.actions.slice(look.shown).map((action) => button(action, false))}
          <button type="button" class="action quiet" onClick={hide}>
            <EyeOff />
            {t({ en: 'Hide for now', zh: '暂时隐藏' })}
          </button>
          <button type="button" class="action quiet" onClick={() => request({ verb: 'block' })}>
            <Ban />
            {t({ en: 'Block this site', zh: '屏蔽此网站' })}
          </button>
        </div>
      )}
      {problem.value && (
        <p class="alert" role="alert">
          {t(problem.value.message)}
        </p>
      )}
    </div>
  );
}
