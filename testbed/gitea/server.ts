import { chown, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../scripts/lib/free-port.ts';
import { type Application, account, startServer } from '../application.ts';
import { installPrograms, run, standIn } from '../install.ts';
import { type Api, apiOf, type Repository, readRepository, repository } from './api.ts';
import { seedPeople, seedRepository } from './seed.ts';

const version = '1.25.5';

const settings = (port: number, logsRequests: boolean): string => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[oauth2]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = ${logsRequests ? 'Info' : 'Warn'}
`;

export const installGitea = (): Promise<string> => installPrograms(`gitea-${version}`, [`gitea=${version}`]);

/** `onLog` hears its log, which then has each request. */
export async function startGitea(onLog?: (text: string) => void): Promise<Application<Repository> & { api: Api }> {
  const bin = join(await installGitea(), 'bin');
  const folder = await mkdtemp(join(tmpdir(), 'outrigger-gitea-'));
  const port = await freePort();
  const url = (path = '/'): string => `http://127.0.0.1:${port}${path}`;
  const config = join(folder, 'app.ini');
  const env = { HOME: folder, GITEA_WORK_DIR: folder, PATH: `${bin}:/usr/bin:/bin` };
  const as = { ...standIn, cwd: folder, env };
  const gitea = (command: string) => run(join(bin, 'gitea'), ['-c', config, ...command.split(' ')], as);
  let stop: (() => Promise<void>) | undefined;
  const close = async (): Promise<void> => {
    await stop?.();
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  try {
    await writeFile(config, settings(port, Boolean(onLog)));
    if (standIn) for (const path of [folder, config]) await chown(path, standIn.uid, standIn.gid);
    stop = await startServer([join(bin, 'gitea'), '-c', config, 'web'], as, url('/api/healthz'), onLog);
    const { user, password } = account;
    const { stdout } = await gitea(
      `admin user create --admin --username ${user} --password ${password} --email ${user}@harbour.example --access-token`,
    );
    const api = apiOf(url('/api/v1'), /\b[0-9a-f]{40}\b/.exec(stdout)?.[0] ?? '');
    await seedPeople(api);
    await seedRepository(api);
    return {
      url,
      api,
      signIn: { url: url('/user/login'), ...account },
      state: () => readRepository(api),
      async reset() {
        await api('DELETE', repository);
        await seedRepository(api);
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
