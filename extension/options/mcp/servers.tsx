import { useSignal } from '@preact/signals';
import { ClipboardPaste, Globe, Plus, SquareTerminal } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useCallback } from 'preact/hooks';
import type { MCPServer, MCPStatus } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { Field, Spinner } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';
import { type EditorProps, SavedList } from '../parts/saved-list.tsx';
import { targetOf } from './consent.tsx';
import { Details } from './details.tsx';
import { ServerEditor } from './editor.tsx';
import { PasteForm } from './paste.tsx';
import { type ServerList, useServerList } from './server-list.ts';
import './servers.css';

/** A server that is not saved yet has an ID only here, and no status. */
interface Item {
  id: string;
  name: string;
  server: MCPServer;
  status?: MCPStatus;
}

function blank(): Item {
  return { id: crypto.randomUUID(), name: '', server: { id: '', name: '', enabled: true, transport: 'stdio' } };
}

function MainSwitch({ list, enabled }: { list: ServerList; enabled: boolean }): ComponentChildren {
  const switching = useTask();
  return (
    <div>
      <Field inline label={{ en: 'Use MCP servers', zh: '使用 MCP 服务器' }}>
        {(control) => (
          <input
            {...control}
            type="checkbox"
            class="switch"
            checked={switching.busy.value ? undefined : enabled}
            onChange={({ currentTarget: { checked } }) =>
              switching.run(() => list.change('toggleMcpServer', { id: '', enabled: checked }))
            }
          />
        )}
      </Field>
      <Alert problem={switching.problem.value} />
    </div>
  );
}

function ServersOf({ address }: { address: string }): ComponentChildren {
  const list = useServerList(address);
  const pasting = useSignal(false);
  const setPasting = (on: boolean) => (): void => {
    pasting.value = on;
  };
  const Editor = useCallback(
    ({ item, onClose }: EditorProps<Item>) => (
      <ServerEditor
        address={list.address}
        server={item.server}
        save={(server) => list.change('saveMcpServer', server)}
        onClose={onClose}
      />
    ),
    [list],
  );
  const [listed, problem] = [list.listed.value, list.problem.value];
  if (!listed) return problem ? <Alert problem={problem} /> : <Spinner />;
  // While agentd is away the states are not known, but an open editor stays.
  const items = (problem ? [] : listed.servers).map(
    (status): Item => ({ id: status.server.id, name: status.server.name, server: status.server, status }),
  );
  return (
    <>
      {problem ? <Alert problem={problem} /> : <MainSwitch list={list} enabled={listed.enabled} />}
      <SavedList
        items={items}
        Editor={Editor}
        summary={({ server }) => ({
          icon: server.transport === 'stdio' ? <SquareTerminal /> : <Globe />,
          detail: targetOf(server).replace(/^(http[^?]*\?).*/, '$1…'),
        })}
        below={({ status }) => status && <Details list={list} status={status} />}
        consequence={() => ({
          en: 'It will be stopped. Its settings, saved secrets and sign-in will be lost, for every browser that uses this agentd.',
          zh: '它将被停止。其设置、已保存的密钥和登录状态将被删除，使用此 agentd 的所有浏览器都会受影响。',
        })}
        remove={({ id }) => list.change('removeMcpServer', { id })}
      >
        {(begin) =>
          pasting.value ? (
            <PasteForm list={list} onClose={setPasting(false)} />
          ) : (
            <div class="button-row">
              <button type="button" class="button small" onClick={() => begin(blank())}>
                <Plus />
                {t({ en: 'Add a server', zh: '添加服务器' })}
              </button>
              <button type="button" class="button small" onClick={setPasting(true)}>
                <ClipboardPaste />
                {t({ en: 'Paste JSON', zh: '粘贴 JSON' })}
              </button>
            </div>
          )
        }
      </SavedList>
    </>
  );
}

export function McpServers(): ComponentChildren {
  const { activeDaemon, daemons } = settings.value;
  const active = daemons.find(({ address }) => address === activeDaemon);
  if (active) return <ServersOf key={active.address + active.token} address={active.address} />;
  return (
    <p>
      {t({ en: 'agentd connects to the servers. ', zh: '服务器由 agentd 负责连接。' })}
      <a href="#files">{t({ en: 'Pair one above, and choose to work in it.', zh: '请先配对，并选择在其中工作。' })}</a>
    </p>
  );
}
