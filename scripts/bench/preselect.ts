import { goTimes, printGoFigures } from './go-bench.ts';
import { figure, heading, ratio } from './report.ts';

const ranker = './wasm/preselect';

/** The ranker is measured where it is tested, natively, since only there can a catalog hold 300 more tools. */
export async function benchPreselect(): Promise<void> {
  heading('Tool preselection, on model-labelled requests');
  await printGoFigures(ranker, 'LabelledRequests');

  const msOf = await goTimes(ranker, 'Suggest');
  for (const size of ['short', 'huge']) {
    figure(
      `Ranking with 300 more tools, a ${size} message`,
      `${msOf(size).toFixed(1)} ms`,
      `native; ${ratio(msOf(size), msOf('baseline'))} encoding every tool's schema`,
    );
  }

  heading('Whether a message is about the page, on model-labelled messages');
  await printGoFigures(ranker, 'AboutPage');
}
