import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { agentdPath } from '../../scripts/lib/paths.ts';
import type { Agentd } from './agentd.ts';

type Revision = '2025-11-25' | '2026-07-28';

export interface ToolReply {
  text: string;
  failed: boolean;
  image?: Buffer;
}

/** The official MCP client, as an outside agent. */
export class OutsideAgent {
  private constructor(readonly client: Client) {}

  static async connect(name: string, transport: Transport, revision: Revision): Promise<OutsideAgent> {
    const mode = revision === '2025-11-25' ? 'legacy' : { pin: revision };
    const client = new Client({ name, version: '1' }, { versionNegotiation: { mode } });
    await client.connect(transport);
    return new OutsideAgent(client);
  }

  static overHttp(name: string, url: string, token: string, revision: Revision = '2025-11-25'): Promise<OutsideAgent> {
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    return OutsideAgent.connect(name, new StreamableHTTPClientTransport(new URL(url), { requestInit }), revision);
  }

  static overStdio(name: string, { env }: Agentd, revision: Revision = '2025-11-25'): Promise<OutsideAgent> {
    const server = { command: agentdPath, args: ['mcp', '--port', '0'], env: env as Record<string, string> };
    return OutsideAgent.connect(name, new StdioClientTransport(server), revision);
  }

  async call(name: string, args: Record<string, unknown> = {}, signal?: AbortSignal): Promise<ToolReply> {
    const { content, isError } = await this.client.callTool({ name, arguments: args }, { signal });
    const image = content.find((part) => part.type === 'image');
    return {
      text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
      failed: isError === true,
      image: image && Buffer.from(image.data, 'base64'),
    };
  }

  /** Returns the text of a call that must work. */
  async does(name: string, args: Record<string, unknown> = {}): Promise<string> {
    const { text, failed } = await this.call(name, args);
    if (failed) throw new Error(`${name}: ${text}`);
    return text;
  }
}
