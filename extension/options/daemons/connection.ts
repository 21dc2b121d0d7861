import { signal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import type { DetailReply, Problem } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import { asProblem } from '../../ui/problem.ts';

const checkMillis = 2000;

/** How the latest round trip to a daemon went. */
export class Connection {
  readonly state = signal<{ detail?: DetailReply; problem?: Problem }>({});
  private latest = 0;

  constructor(readonly address: string) {}

  get needsPairing(): boolean {
    return ['bad_token', 'not_paired'].includes(this.state.value.problem?.code ?? '');
  }

  async check(): Promise<void> {
    const turn = ++this.latest;
    const state = await call('describeDaemon', { address: this.address }).then(
      (detail) => ({ detail }),
      (error) => ({ problem: asProblem(error) }),
    );
    if (turn === this.latest) this.state.value = state;
  }
}

/** Checks a daemon for as long as the page is in view. A refused token is not sent again: each refusal is logged. */
export function useConnection(address: string): Connection {
  const connection = useMemo(() => new Connection(address), [address]);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let shown = true;
    async function keepChecking(): Promise<void> {
      if (!document.hidden) await connection.check();
      if (shown && !connection.needsPairing) timer = setTimeout(keepChecking, checkMillis);
    }
    void keepChecking();
    return () => {
      shown = false;
      clearTimeout(timer);
    };
  }, [connection]);
  return connection;
}
