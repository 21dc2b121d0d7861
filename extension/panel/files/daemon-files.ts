// Talks to agentd directly. The browser streams uploads from the disk and downloads to it.
import type { Daemon, Problem } from '../../generated/wire.gen.ts';
import { poll } from '../../tools/engine/timing.ts';
import { badInput, ProblemError } from '../../ui/problem.ts';
import { losesDot, zipNote } from './dot-names.ts';
import { type Files, soleFile } from './files.ts';
import type { Transfer } from './transfers.ts';

const replyMillis = 60_000;

function unreachable({ name }: Daemon): ProblemError {
  return new ProblemError({
    code: 'daemon_unreachable',
    message: {
      en: `agentd (${name}) does not answer. Start it with “agentd start”, then try again.`,
      zh: `agentd（${name}）没有响应。请用“agentd start”启动它，然后重试。`,
    },
  });
}

async function followDownload(id: number, transfer: Transfer): Promise<void> {
  transfer.signal.addEventListener('abort', () => void chrome.downloads.cancel(id));
  if (transfer.signal.aborted) return chrome.downloads.cancel(id);
  await poll(Number.POSITIVE_INFINITY, transfer.signal, async () => {
    const [item] = await chrome.downloads.search({ id });
    if (!item || item.error === 'USER_CANCELED') return true;
    if (item.error) {
      throw badInput({
        en: `The download broke off (${item.error}). Check that agentd runs and the disk has room, then try again.`,
        zh: `下载中断（${item.error}）。请确认 agentd 正在运行且磁盘空间充足，然后重试。`,
      });
    }
    transfer.done.value = item.bytesReceived;
    transfer.total.value = Math.max(item.totalBytes, 0);
    return item.state === 'complete';
  });
}

export function daemonFiles(daemon: Daemon): Files {
  const authorization = `Bearer ${daemon.token}`;
  const address = (route: string): string => `http://${daemon.address}/api/${route}`;
  const refusal = (failure?: Problem): ProblemError =>
    failure?.message?.en ? new ProblemError(failure) : unreachable(daemon);

  async function ask(route: string, request?: object, signal = AbortSignal.timeout(replyMillis)): Promise<Response> {
    const response = await fetch(address(route), {
      method: request ? 'POST' : 'GET',
      headers: { authorization },
      body: request && JSON.stringify(request),
      redirect: 'error',
      signal,
    }).catch(() => undefined);
    if (!response?.ok) throw refusal(await response?.json().catch(() => undefined));
    return response;
  }

  return {
    daemon: daemon.address,
    async roots() {
      const { allowedPaths, platform } = await (await ask('status/detail')).json();
      return allowedPaths.map((path: string) => (platform === 'win32' ? path.replaceAll('\\', '/') : path));
    },
    list: async (path) => (await ask('fs/list', { path })).json(),
    read: async (path, signal) => (await ask('fs/download-stream', { path }, signal)).blob(),
    // fetch tells nothing of an upload's progress.
    upload: (path, file, signal, onSent) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const request = new XMLHttpRequest();
        const abort = (): void => request.abort();
        signal.addEventListener('abort', abort);
        request.open('POST', address(`fs/upload-stream?${new URLSearchParams({ path, keepBoth: 'true' })}`));
        request.setRequestHeader('authorization', authorization);
        request.responseType = 'json';
        request.upload.onprogress = ({ loaded }) => onSent?.(loaded);
        request.onloadend = () => {
          signal.removeEventListener('abort', abort);
          if (request.response?.success) resolve(request.response.path);
          else reject(refusal(request.response));
        };
        request.send(file);
      }),
    async download(entries, transfer) {
      const paths = entries.map(({ path }) => path);
      const name = soleFile(entries)?.name ?? '';
      // Chrome keeps the body of a failed download to itself, so the usual causes are found first.
      await ask('fs/stat', { path: paths[0] });
      const id = await chrome.downloads.download({
        url: address('fs/download-stream'),
        method: 'POST',
        headers: [{ name: 'Authorization', value: authorization }],
        body: JSON.stringify(paths.length === 1 ? { path: paths[0], zip: losesDot(name) } : { paths }),
        conflictAction: 'uniquify',
      });
      await followDownload(id, transfer);
      return zipNote(name);
    },
    trash: async () => (await ask('trash/list')).json(),
  };
}
