import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../scripts/lib/free-port.ts';
import { type Application, account, startServer } from '../application.ts';
import { installPrograms, run } from '../install.ts';

const version = '5.2.20';
const packages = [`django==${version}`, 'asgiref==3.14.0', 'sqlparse==0.6.1'];

/** The database, as shop/urls.py gives it. */
export interface Shop {
  customers: Array<{ name: string; email: string; country: string; newsletter: boolean }>;
  products: Array<{ name: string; category: string; price: string; stock: number; listed: boolean; tags: string[] }>;
  orders: Array<{
    number: string;
    customer: string;
    status: string;
    due: string;
    lines: Array<{ product: string; quantity: number }>;
  }>;
}

export const installDjango = (): Promise<string> =>
  installPrograms(`django-${version}`, ['python=3.12', 'pip'], (prefix) =>
    run(join(prefix, 'bin/python'), ['-m', 'pip', 'install', '--quiet', ...packages]),
  );

/** `onLog` hears its log, which has each request. */
export async function startDjango(onLog?: (text: string) => void): Promise<Application<Shop>> {
  const python = join(await installDjango(), 'bin/python');
  const folder = await mkdtemp(join(tmpdir(), 'outrigger-django-'));
  const [database, seeded] = [join(folder, 'shop.sqlite3'), join(folder, 'seeded.sqlite3')];
  const address = `127.0.0.1:${await freePort()}`;
  const url = (path = '/admin/'): string => `http://${address}${path}`;
  const options = {
    cwd: import.meta.dirname,
    env: { DJANGO_SETTINGS_MODULE: 'shop.settings', SHOP_DATABASE: database, PYTHONDONTWRITEBYTECODE: '1' },
  };
  const remove = () => rm(folder, { recursive: true, force: true });
  try {
    await run(python, ['-m', 'shop.seed', account.user, account.password], options);
    await copyFile(database, seeded);
    const stop = await startServer(
      [python, '-m', 'django', 'runserver', '--noreload', address],
      options,
      url('/state'),
      onLog,
    );
    return {
      url,
      signIn: { url: url('/admin/login/?next=/admin/'), ...account },
      state: async () => (await fetch(url('/state'))).json(),
      reset: () => copyFile(seeded, database),
      close: () => stop().then(remove),
    };
  } catch (error) {
    await remove();
    throw error;
  }
}
