import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { MCPFound } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Field } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import { useLeaveWarning } from '../parts/unsaved.ts';
import { Consent } from './consent.tsx';
import type { ServerList } from './server-list.ts';

/** Reads a pasted configuration, shows what it would run, and adds it once the user agrees. */
export function PasteForm({ list, onClose }: { list: ServerList; onClose(): void }): ComponentChildren {
  const text = useSignal('');
  const [reading, adding] = [useTask<MCPFound>(), useTask()];
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);
  useLeaveWarning(text.value !== '');
  const { servers = [], notes = [] } = reading.result.value ?? {};
  const replaced = servers.filter(({ id }) => list.listed.value?.servers.some(({ server }) => server.id === id));
  const names = replaced.map(({ name }) => name).join(', ');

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
        else void reading.run(() => call('readMcpConfig', { address: list.address, request: { text: text.value } }));
      }}
    >
      <Field
        label={{ en: 'Configuration', zh: '配置' }}
        hint={{
          en: 'JSON with mcpServers, or the text of AI Helper’s mcp_servers.json.',
          zh: '含有 mcpServers 的 JSON，或 AI Helper 的 mcp_servers.json 的内容。',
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
              reading.reset();
              adding.reset();
            }}
          />
        )}
      </Field>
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
