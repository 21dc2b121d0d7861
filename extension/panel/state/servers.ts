import { signal } from '@preact/signals';
import { call } from '../../ui/core.ts';

export interface Server {
  id: string;
  name: string;
}

/** The MCP servers that had tools when they were last listed. */
export const servers = signal<Array<Server & { tools: number }>>([]);

export async function listServers(): Promise<void> {
  const { tools, groups } = await call('listTools', {});
  servers.value = groups
    .filter(({ id }) => id.startsWith('mcp:'))
    .map(({ id, label }) => ({
      id: id.slice('mcp:'.length),
      name: label.en,
      tools: tools.filter(({ category }) => category === id).length,
    }));
}
