import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider, { type AccessToken, errors } from 'oidc-provider';
import { serve } from './server.ts';

/** An MCP server behind a real authorisation server, oidc-provider, whose own pages take any login. */
export interface GuardedServer {
  url: string;
  /** The calls that it took, each with its user. */
  calls: string[];
  /** The grant type of each request for a token that was met. */
  grants: string[];
  /** Every token that was issued. */
  tokens: string[];
  /** Ends the access tokens, or those and the grants behind them. */
  expire(what: 'tokens' | 'grants'): Promise<void>;
  /** Whether the refresh token that was issued last still works. */
  canRefresh(): Promise<boolean>;
  close(): Promise<void>;
}

const scopeOf: Record<string, string> = { list_tickets: 'tickets:read', close_ticket: 'tickets:write' };

function resultOf(method: string, tool: string, user: string): object {
  if (method === 'initialize')
    return { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name: 'desk', version: '1' } };
  if (method === 'tools/list')
    return { tools: Object.keys(scopeOf).map((name) => ({ name, inputSchema: { type: 'object' } })) };
  return method === 'tools/call' ? { content: [{ type: 'text', text: `${tool} for ${user}` }] } : {};
}

function reply(response: ServerResponse, status: number, body: object, headers: object = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

export async function startGuardedServer(): Promise<GuardedServer> {
  const web = createServer().listen(0, '127.0.0.1');
  await once(web, 'listening');
  // Another site than agentd's, as a real one is.
  const issuer = `http://localhost:${(web.address() as AddressInfo).port}`;
  const [calls, grants, tokens]: [string[], string[], string[]] = [[], [], []];
  const issued: AccessToken[] = [];
  let refreshToken = '';

  async function answer(request: IncomingMessage, body: string, response: ServerResponse): Promise<void> {
    if (request.url === '/.well-known/oauth-protected-resource/mcp')
      return reply(response, 200, {
        resource: url,
        authorization_servers: [issuer],
        scopes_supported: ['tickets:read'],
      });
    if (request.method !== 'POST') return reply(response, 405, {});
    const token = await provider.AccessToken.find(request.headers.authorization?.split(' ')[1] ?? '');
    if (token?.aud !== url) return reply(response, 401, {}, { 'www-authenticate': 'Bearer error="invalid_token"' });
    const { id, method, params } = JSON.parse(body);
    const scope = method === 'tools/call' && scopeOf[params.name];
    if (scope && !token.scopes.has(scope))
      return reply(response, 403, {}, { 'www-authenticate': `Bearer error="insufficient_scope", scope="${scope}"` });
    if (scope) calls.push(`${params.name} ${token.accountId}`);
    if (method === 'server/discover')
      return reply(response, 200, { jsonrpc: '2.0', id, error: { code: -32601, message: 'Unknown' } });
    reply(response, id === undefined ? 202 : 200, {
      jsonrpc: '2.0',
      id,
      result: resultOf(method, params?.name, token.accountId),
    });
  }
  const server = await serve(answer);
  const url = `http://127.0.0.1:${server.port}/mcp`;

  const provider = new Provider(issuer, {
    scopes: ['openid', 'offline_access', ...Object.values(scopeOf)],
    pkce: { required: () => true },
    features: {
      registration: { enabled: true },
      revocation: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo(_, resource) {
          if (resource !== url) throw new errors.InvalidTarget();
          return { scope: Object.values(scopeOf).join(' '), accessTokenFormat: 'opaque' };
        },
      },
    },
  });
  provider.on('access_token.saved', (token) => issued.push(token));
  provider.on('grant.success', ({ oidc, body }) => {
    const given = body as { access_token: string; refresh_token: string };
    refreshToken = given.refresh_token;
    grants.push(String(oidc.params?.grant_type));
    tokens.push(given.access_token, refreshToken);
  });
  web.on('request', provider.callback());

  return {
    url,
    calls,
    grants,
    tokens,
    async expire(what) {
      for (const token of issued) {
        await token.destroy();
        if (what === 'grants') await (await provider.Grant.find(token.grantId))?.destroy();
      }
    },
    canRefresh: async () => (await provider.RefreshToken.find(refreshToken)) !== undefined,
    async close() {
      web.close();
      web.closeAllConnections();
      await server.close();
    },
  };
}
