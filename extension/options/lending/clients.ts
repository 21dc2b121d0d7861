import type { LaunchReply, Phrase } from '../../generated/wire.gen.ts';

interface Program {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

interface Endpoint {
  url: string;
  headers: Record<string, string>;
}

/** An MCP client, and how its configuration names a server. */
export interface Client {
  name: string;
  where: Phrase;
  stdio(program: Program): string;
  http(endpoint: Endpoint): string;
}

const json = (list: string, outrigger: object): string => JSON.stringify({ [list]: { outrigger } }, null, 2);

/** TOML's strings and arrays are written as JSON's are. */
function tomlLines(values: object): string[] {
  return Object.entries(values).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const isTable = typeof value === 'object' && !Array.isArray(value);
    return `${key} = ${isTable ? `{ ${tomlLines(value).join(', ')} }` : JSON.stringify(value)}`;
  });
}

// Codex gives up on a call after a minute, which is too soon for a task that is handed over.
const toml = (server: object): string =>
  ['[mcp_servers.outrigger]', ...tomlLines({ ...server, tool_timeout_sec: 600 })].join('\n');

export const clients: [Client, ...Client[]] = [
  {
    name: 'Claude',
    where: {
      en: 'Add this to Claude Code’s .mcp.json, or to Claude Desktop’s claude_desktop_config.json, which does not take the HTTP form.',
      zh: '添加到 Claude Code 的 .mcp.json，或 Claude Desktop 的 claude_desktop_config.json（后者不支持 HTTP 方式）。',
    },
    stdio: (program) => json('mcpServers', program),
    http: (endpoint) => json('mcpServers', { type: 'http', ...endpoint }),
  },
  {
    name: 'Codex',
    where: { en: 'Add this to ~/.codex/config.toml.', zh: '添加到 ~/.codex/config.toml。' },
    stdio: toml,
    http: ({ url, headers }) => toml({ url, http_headers: headers }),
  },
  {
    name: 'Cursor',
    where: { en: 'Add this to ~/.cursor/mcp.json.', zh: '添加到 ~/.cursor/mcp.json。' },
    stdio: (program) => json('mcpServers', { type: 'stdio', ...program }),
    http: (endpoint) => json('mcpServers', endpoint),
  },
  {
    name: 'VS Code',
    where: {
      en: 'Run “MCP: Open User Configuration”, and add this to that mcp.json.',
      zh: '运行“MCP: Open User Configuration”，并添加到打开的 mcp.json。',
    },
    stdio: (program) => json('servers', { type: 'stdio', ...program }),
    http: (endpoint) => json('servers', { type: 'http', ...endpoint }),
  },
];

/** With the port, a client that has to start agentd starts it where the browser looks for it. */
export function programOf({ program = 'agentd', home, port }: Partial<LaunchReply> = {}): Program {
  return {
    command: program,
    args: port ? ['mcp', '--port', String(port)] : ['mcp'],
    env: home ? { OUTRIGGER_HOME: home } : undefined,
  };
}
