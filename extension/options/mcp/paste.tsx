import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { MCPFound, MCPInput } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Field, TextField } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { useLeaveWarning } from '../parts/unsaved.ts';
import { Consent } from './consent.tsx';
import type { ServerList } from './server-list.ts';

/** Reads a pasted configuration, shows what it would run, and adds it once the user agrees. */
export function PasteForm({ list, onClose }: { list: ServerList; onClose(): void }): ComponentChildren {
  const text = useSignal('');
  const [inputs, values] = [useSignal<MCPInput[]>([]), useSignal<Record<string, string>>({})];
  const [reading, adding] = [useTask<MCPFound>(), useTask()];
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);
  useLeaveWarning(text.value !== '');
  const { servers = [], notes = [] } = reading.result.value ?? {};
  const replaced = servers.filter(({ id }) => list.listed.value?.servers.some(({ server }) => server.id === id));
  const names = replaced.map(({ name }) => name).join(', ');

  async function review(): Promise<MCPFound> {
    const request = { text: text.value, values: values.value };
    const found = await call('readMcpConfig', { address: list.address, request });
    inputs.value = found.inputs ?? [];
    return found;
  }

  function reviewAgain(): void {
    reading.reset();
    adding.reset();
  }

  async function add(): Promise<void> {
    for (const server of servers) await list.change('saveMcpServer', server);
    onClose();
  }

  return (
    <form
      class="provider-form"
      aria-label={t({ en: 'Paste servers', zh: '粘贴服务器配置' })}
      onSubmit={(event) => {
        event.preventDefault();
        if (servers.length > 0) void adding.run(add);
        else void reading.run(review);
      }}
    >
      <Field
        label={{ en: 'Configuration', zh: '配置' }}
        hint={{
          en: 'JSON from Claude, Cursor, VS Code, Zed or AI Helper: a whole file, or one entry.',
          zh: '来自 Claude、Cursor、VS Code、Zed 或 AI Helper 的 JSON：整个文件或单个条目均可。',
        }}
      >
        {(control) => (
          <textarea
            {...control}
            ref={box}
            class="input mcp-json"
            spellcheck={false}
            value={text}
            onInput={({ currentTarget }) => {
              text.value = currentTarget.value;
              inputs.value = [];
              values.value = {};
              reviewAgain();
            }}
          />
        )}
      </Field>
      {inputs.value.map(({ placeholder, description, default: usual, secret }) => (
        <TextField
          key={placeholder}
          secret={secret}
          label={{ en: description || placeholder, zh: description || placeholder }}
          placeholder={usual}
          value={values.value[placeholder] ?? ''}
          onChange={(value) => {
            values.value = { ...values.value, [placeholder]: value };
            reviewAgain();
          }}
        />
      ))}
      {servers.map((server) => (
        <Consent key={server.id} server={server} />
      ))}
      {(notes.length > 0 || names) && (
        <div class="hint" role="status">
          {notes.map((note) => (
            <p key={note.en}>{t(note)}</p>
          ))}
          {names && <p>{t({ en: `This replaces the saved ${names}.`, zh: `这将替换已保存的 ${names}。` })}</p>}
        </div>
      )}
      <Alert problem={reading.problem.value ?? adding.problem.value} />
      <div class="form-actions">
        <button type="button" class="button" onClick={onClose}>
          {t({ en: 'Cancel', zh: '取消' })}
        </button>
        {/* Another element, so that a key held down on Review does not agree as well. */}
        <button key={servers.length} type="submit" class="button primary">
          {servers.length > 0 ? t({ en: 'Add and start', zh: '添加并启动' }) : t({ en: 'Review', zh: '查看' })}
        </button>
      </div>
    </form>
  );
}
