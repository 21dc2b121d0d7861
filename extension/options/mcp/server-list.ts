import { signal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import type { MCPServersReply, Methods, Problem } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { asProblem } from '../../ui/problem.ts';

type Change = `${'save' | 'remove' | 'connect' | 'disconnect' | 'toggle' | 'signOut'}McpServer`;

const steadyMillis = 2000;
const changingMillis = 300;

/** One daemon's MCP servers, as it last listed them. */
export class ServerList {
  readonly listed = signal<MCPServersReply>();
  readonly problem = signal<Problem>();
  private latest = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private shown = false;

  constructor(readonly address: string) {}

  async change<M extends Change>(method: M, request: Methods[M]['params']['request']): Promise<void> {
    const listed = await call(method, { address: this.address, request } as Methods[M]['params']);
    this.latest++;
    this.take(listed);
  }

  /** Opens the service's page, from which the browser comes back to agentd. */
  async signIn(id: string): Promise<void> {
    const { url } = await call('signInMcpServer', { address: this.address, request: { id } });
    await chrome.tabs.create({ url, openerTabId: (await chrome.tabs.getCurrent())?.id });
    await this.check();
  }

  /** Keeps the list up to date until the function that it returns is called. */
  follow(): () => void {
    this.shown = true;
    void this.check();
    return () => {
      this.shown = false;
      clearTimeout(this.timer);
    };
  }

  private async check(): Promise<void> {
    if (document.hidden && this.listed.value) return this.schedule();
    const turn = ++this.latest;
    try {
      const listed = await call('listMcpServers', { address: this.address });
      if (turn === this.latest) this.take(listed);
    } catch (error) {
      this.problem.value = asProblem(error);
      // Each refusal of a token is logged.
      if (this.problem.value.code !== 'bad_token') this.schedule();
    }
  }

  private take(listed: MCPServersReply): void {
    this.listed.value = listed;
    this.problem.value = undefined;
    this.schedule();
  }

  private schedule(): void {
    clearTimeout(this.timer);
    const changing =
      !this.problem.value &&
      this.listed.value?.servers.some(({ state, signIn }) => state === 'connecting' || signIn?.waiting);
    if (this.shown) this.timer = setTimeout(() => this.check(), changing ? changingMillis : steadyMillis);
  }
}

export function useServerList(address: string): ServerList {
  const list = useMemo(() => new ServerList(address), [address]);
  useEffect(() => list.follow(), [list]);
  return list;
}
