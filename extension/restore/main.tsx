// The page that restores a backup. It needs no core, as none runs meanwhile. Other pages wait here, with ?back.
import { effect, useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Alert } from '../ui/alert.tsx';
import { Logo, TextField } from '../ui/controls.tsx';
import { refusal } from '../ui/core.ts';
import { t } from '../ui/i18n.ts';
import { draw } from '../ui/mount.tsx';
import { ProgressBar } from '../ui/progress.tsx';
import { onRestoring } from '../ui/restoring.ts';
import { settingsLoaded } from '../ui/settings.ts';
import { FileButton } from '../ui/transfer.tsx';
import * as flow from './flow.ts';
import { Result } from './outcome.tsx';
import { PreviewScreen } from './preview.tsx';
import './restore.css';

function Choose(): ComponentChildren {
  return (
    <>
      <p>
        {t({
          en: 'A backup replaces all that Outrigger keeps in this browser. You will see what would change before anything does.',
          zh: '备份会替换 Outrigger 在此浏览器中保存的全部内容。更改之前，你会先看到将发生哪些变化。',
        })}
      </p>
      <div>
        <FileButton
          label={{ en: 'Choose a backup', zh: '选择备份' }}
          accept=".zip"
          busy={flow.opening.value}
          onPick={flow.choose}
        />
      </div>
    </>
  );
}

function Unlock({ chosen }: { chosen: flow.Chosen }): ComponentChildren {
  const passphrase = useSignal('');
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector('input')?.focus(), []);
  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        void flow.unlock(chosen, passphrase.value);
      }}
    >
      <TextField
        secret
        label={{ en: 'Passphrase', zh: '口令' }}
        hint={{ en: `${chosen.file.name} is encrypted.`, zh: `${chosen.file.name} 已加密。` }}
        value={passphrase.value}
        onChange={(text) => {
          passphrase.value = text;
        }}
      />
      <div class="form-actions">
        <button type="button" class="button" onClick={flow.startOver}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
        <button type="submit" class="button primary" disabled={flow.opening.value}>
          {t({ en: 'Open', zh: '打开' })}
        </button>
      </div>
    </form>
  );
}

function Screen(): ComponentChildren {
  const step = flow.step.value;
  switch (step.name) {
    case 'choosing':
      return <Choose />;
    case 'locked':
      return <Unlock chosen={step.chosen} />;
    case 'previewing':
      return <PreviewScreen chosen={step.chosen} preview={step.preview} changes={step.changes} />;
    case 'checking': {
      const label = { en: 'Checking the backup. Nothing has changed yet.', zh: '正在检查备份，尚未更改任何内容。' };
      return <ProgressBar label={label} share={flow.share.value} onCancel={step.cancel} />;
    }
    case 'restoring': {
      const label = {
        en: 'Restoring. If the browser closes, this goes on at its next start.',
        zh: '正在恢复。如果浏览器关闭，下次启动时会继续。',
      };
      return <ProgressBar label={label} share={flow.share.value} />;
    }
    case 'done':
      return <Result outcome={step.outcome} />;
  }
}

function Restore(): ComponentChildren {
  const main = useRef<HTMLElement>(null);
  const screen = flow.step.value.name;
  const isOpening = flow.opening.value;
  // A screen takes its focused control with it. Only what asks for input gets the focus, so a held key confirms nothing.
  useLayoutEffect(() => {
    if (isOpening || !document.activeElement?.matches('body, h1')) return;
    const next = screen === 'choosing' ? 'button' : screen === 'locked' ? 'input' : 'h1';
    main.current?.querySelector<HTMLElement>(next)?.focus();
  }, [screen, isOpening]);
  return (
    <main ref={main} class="restore">
      <h1 tabIndex={-1}>
        <Logo size={28} />
        {t({ en: 'Restore a backup', zh: '从备份恢复' })}
      </h1>
      <Alert problem={flow.problem.value ?? refusal.value} />
      <Screen />
    </main>
  );
}

const query = new URLSearchParams(location.search);
const back = query.get('back');
if (back?.startsWith(`${location.origin}/`)) {
  flow.showRestoring();
  onRestoring(flow.showRestoring);
  // The core answers only once the restore has ended.
  effect(() => void (settingsLoaded.value && location.replace(back)));
} else {
  flow.follow();
  if (query.has('done')) void flow.showOutcome();
}
draw(<Restore />);
