import type { ComponentChildren } from 'preact';
import type { MCPServer } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';

/** The whole command or the address, with quotes where a word's ends would not show. */
export function targetOf({ transport, command = '', args = [], url = '' }: MCPServer): string {
  if (transport !== 'stdio') return url;
  const quoted = (word: string): string => (/^[^\s"]+$/.test(word) ? word : JSON.stringify(word));
  return [args.length > 0 ? quoted(command) : command, ...args.map(quoted)].join(' ');
}

/** What adding a server lets it do, with nothing left out but the values of its secrets. */
export function Consent({ server }: { server: MCPServer }): ComponentChildren {
  const local = server.transport === 'stdio';
  const names = Object.keys((local ? server.env : server.headers) ?? {}).join(', ');
  const { name, cwd } = server;
  return (
    <div class="note mcp-consent">
      <p>
        {local
          ? t({
              en: `For ${name || 'this server'}, agentd will run this command with your rights. It can reach all your files.`,
              zh: `agentd 将以你的权限为${name ? ` ${name} ` : '此服务器'}运行以下命令，它可以访问你的所有文件。`,
            })
          : t({
              en: `For ${name || 'this server'}, agentd will send tool calls to this address.`,
              zh: `agentd 将为${name ? ` ${name} ` : '此服务器'}向以下地址发送工具调用。`,
            })}
      </p>
      <code>{targetOf(server)}</code>
      {local && cwd && <p>{t({ en: `In the folder ${cwd}`, zh: `所在文件夹：${cwd}` })}</p>}
      {names && <p>{t({ en: `With ${names}`, zh: `附带：${names}` })}</p>}
    </div>
  );
}
