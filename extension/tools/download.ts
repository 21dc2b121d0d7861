// Chrome's own downloader follows redirects to any site, so the file is fetched first and then saved.
import { kept } from './engine/downloads.ts';
import { Failure } from './engine/failure.ts';
import { suggestedName } from './engine/file-names.ts';
import type { Tools } from './engine/tool.ts';
import { bodyOf, request } from './support/http.ts';
import { save } from './support/save.ts';

const maxMegabytes = 1024;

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
      const name = filename || suggestedName(answer.headers.get('content-disposition') ?? '', url);
      const path = await save(file, name, signal);
      return { text: `Saved ${file.size} bytes.`, data: path, url, downloads: [await kept(name, url, file)] };
    },
  },
};
