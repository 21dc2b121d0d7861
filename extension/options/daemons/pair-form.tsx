import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Pairing } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Spinner, TextField, type TextProps } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';

interface Props {
  /** Of a daemon that is paired again, which leaves only the code to enter. */
  address?: string;
  /** Set when the user opened the form. */
  onClose?(): void;
}

export function PairForm({ address, onClose }: Props): ComponentChildren {
  const typed = useSignal<Pairing>({ code: '', address: address ?? '', name: '' });
  const pairing = useTask();
  const form = useRef<HTMLFormElement>(null);
  const opened = onClose !== undefined;
  useLayoutEffect(() => {
    if (opened) form.current?.querySelector('input')?.focus();
  }, [opened]);
  const bound = (key: keyof Pairing): Pick<TextProps, 'value' | 'onChange'> => ({
    value: typed.value[key],
    onChange(text) {
      typed.value = { ...typed.value, [key]: text };
    },
  });
  return (
    <form
      ref={form}
      class="daemon-part"
      autocomplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        // A code works once, so a second try would report a failure over the first one's success.
        if (!pairing.busy.value) void pairing.run(() => call('pairDaemon', typed.value).then(onClose));
      }}
    >
      <TextField
        label={{ en: 'Pair code', zh: '配对码' }}
        hint={{
          en: 'In a terminal, run “agentd start -b”, then “agentd paircode”.',
          zh: '在终端运行“agentd start -b”，再运行“agentd paircode”。',
        }}
        {...bound('code')}
      />
      {!address && (
        <div class="field-row">
          <TextField
            label={{ en: 'agentd address', zh: 'agentd 地址' }}
            placeholder="127.0.0.1:18910"
            {...bound('address')}
          />
          <TextField
            label={{ en: 'Call it', zh: '显示名称' }}
            placeholder={t({ en: 'The computer’s own name', zh: '默认使用电脑名称' })}
            {...bound('name')}
          />
        </div>
      )}
      <Alert problem={pairing.problem.value} />
      <div class="form-actions">
        {onClose && (
          <button type="button" class="button" onClick={onClose}>
            {t({ en: 'Cancel', zh: '取消' })}
          </button>
        )}
        <button type="submit" class="button primary">
          {pairing.busy.value && <Spinner />}
          {t({ en: 'Pair', zh: '配对' })}
        </button>
      </div>
    </form>
  );
}
