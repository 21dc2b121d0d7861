import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import type { MCPServer, MCPTransport } from '../../generated/wire.gen.ts';
import { type Choice, Choices, Field, TextField } from '../../ui/controls.tsx';
import { EditorForm } from '../parts/editor-form.tsx';
import { ClientFields } from './client-fields.tsx';
import { Consent, targetOf } from './consent.tsx';
import { rowsOf, Secrets, valuesOf } from './secrets.tsx';

const transports: Choice<MCPTransport>[] = [
  { value: 'stdio', label: { en: 'Command', zh: '命令' } },
  { value: 'streamableHttp', label: { en: 'HTTP', zh: 'HTTP' } },
  { value: 'sse', label: { en: 'SSE', zh: 'SSE' } },
];

interface Props {
  address: string;
  server: MCPServer;
  save(server: MCPServer): Promise<unknown>;
  onClose(): void;
}

export function ServerEditor({ address, server, save, onClose }: Props): ComponentChildren {
  const opened = useMemo(
    () => ({
      ...server,
      lines: server.args?.join('\n') ?? '',
      env: rowsOf(server.env),
      headers: rowsOf(server.headers),
    }),
    [server],
  );
  const draft = useSignal(opened);
  const { lines, env, headers, ...fields } = draft.value;
  const edit = (change: Partial<typeof opened>): void => {
    draft.value = { ...draft.value, ...change };
  };
  // A pasted argument may be empty or hold a line break, which the lines cannot tell.
  const args = lines === opened.lines ? server.args : lines.split('\n').flatMap((line) => line.trim() || []);
  const edited: MCPServer = { ...fields, args, env: valuesOf(env), headers: valuesOf(headers) };
  return (
    <EditorForm
      label={{ en: 'MCP server', zh: 'MCP 服务器' }}
      changed={draft.value !== opened}
      save={() => save(edited)}
      onClose={onClose}
    >
      <TextField label={{ en: 'Name', zh: '名称' }} value={fields.name} onChange={(name) => edit({ name })} />
      <Choices
        look="segments"
        label={{ en: 'Transport', zh: '传输方式' }}
        choices={transports}
        value={fields.transport}
        onChange={(transport) => edit({ transport })}
      />
      {fields.transport === 'stdio' ? (
        <>
          <TextField
            label={{ en: 'Program', zh: '程序' }}
            hint={{ en: 'Or the whole command line. No shell reads it.', zh: '也可填写整行命令，它不会经过 shell。' }}
            placeholder="npx"
            value={fields.command ?? ''}
            onChange={(command) => edit({ command })}
          />
          <Field label={{ en: 'Arguments', zh: '参数' }} hint={{ en: 'One a line.', zh: '每行一个。' }}>
            {(control) => (
              <textarea
                {...control}
                class="input"
                spellcheck={false}
                value={lines}
                onInput={({ currentTarget }) => edit({ lines: currentTarget.value })}
              />
            )}
          </Field>
          <TextField
            label={{ en: 'Run in', zh: '运行目录' }}
            hint={{ en: 'Optional. By default, agentd’s workspace.', zh: '选填，默认为 agentd 的工作区。' }}
            value={fields.cwd ?? ''}
            onChange={(cwd) => edit({ cwd })}
          />
          <Secrets
            legend={{ en: 'Environment', zh: '环境变量' }}
            add={{ en: 'Add a variable', zh: '添加变量' }}
            example="API_KEY"
            rows={env}
            onChange={(rows) => edit({ env: rows })}
          />
        </>
      ) : (
        <>
          <TextField
            label={{ en: 'URL', zh: 'URL' }}
            placeholder={`https://example.com/${fields.transport === 'sse' ? 'sse' : 'mcp'}`}
            value={fields.url ?? ''}
            onChange={(url) => edit({ url })}
          />
          <Secrets
            legend={{ en: 'Headers', zh: '请求头' }}
            add={{ en: 'Add a header', zh: '添加请求头' }}
            example="Authorization"
            rows={headers}
            onChange={(rows) => edit({ headers: rows })}
          />
          <ClientFields address={address} client={fields} onChange={edit} />
        </>
      )}
      {targetOf(edited) && <Consent server={edited} />}
    </EditorForm>
  );
}
