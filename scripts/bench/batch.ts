import { App } from '../../tests/support/app.ts';
import { interruptedBatch } from '../../tests/support/batch.ts';
import { startSite } from '../../tests/support/site.ts';
import { figure, heading } from './report.ts';

const [rows, stops] = [200, 10];

export async function benchBatch(): Promise<void> {
  const [app, club] = await Promise.all([App.launch(), startSite()]);
  try {
    const result = await interruptedBatch(app, club, rows, stops);
    heading(`A batch of ${rows} rows`);
    figure('Times that the worker was stopped', `${result.stopped}`);
    figure('Rows submitted twice', `${result.twice}`, 'target: 0');
    figure('Submissions that match no row', `${result.strays}`, 'target: 0');
    figure('Rows that succeeded, and reached the server', `${result.succeeded}`);
    figure('Rows flagged as unknown', `${result.unknown}`, `${result.unknownPosted} reached the server`);
    figure('Rows that are neither', `${rows - result.succeeded - result.unknown}`, 'target: 0');
  } finally {
    await Promise.all([app.close(), club.close()]);
  }
}
