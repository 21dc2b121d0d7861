// Chrome's own downloader follows redirects to any site, so the file is fetched first and then saved.
import { Failure } from './engine/failure.ts';
import type { Tools } from './engine/tool.ts';
import { bodyOf, request } from './support/http.ts';
import { save } from './support/save.ts';

const maxMegabytes = 1024;

function suggestedName({ headers }: Response, url: string): string {
  const disposition = headers.get('content-disposition') ?? '';
  const name =
    /filename\*=utf-8'[^']*'([^;]+)/i.exec(disposition)?.[1] ??
    /filename=(?:"([^"]+)|([^;]+))/i.exec(disposition)?.slice(1).join('') ??
    new URL(url).pathname.split('/').at(-1);
  // Unlike decodeURIComponent, this lets a stray % through.
  return new URLSearchParams(`name=${name?.replace(/[+&]/g, encodeURIComponent)}`).get('name') ?? '';
}

function unreachable(error: unknown): never {
  throw error instanceof Failure ? error : new Failure('The download broke off or did not start. Nothing was saved.');
}

export const downloadTools: Tools<'download_file'> = {
  download_file: {
    async run({ url, filename }, { signal }) {
      const answer = await request(url, { credentials: 'include', signal }).catch(unreachable);
      if (!(answer instanceof Response)) return { text: '', redirect: { url: answer.location, filename } };
      if (!answer.ok) throw new Failure(`The server answered HTTP ${answer.status}. Nothing was saved.`);
      const file = await bodyOf(answer, maxMegabytes, 'Nothing was saved; ask the user to download it.').catch(
        unreachable,
      );
      const path = await save(file, filename || suggestedName(answer, url), signal);
      return { text: `Saved ${file.size} bytes:`, data: path, url };
    },
  },
};
