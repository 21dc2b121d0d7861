import { printGoFigures } from './go-bench.ts';
import { heading } from './report.ts';

export async function benchConsequences(): Promise<void> {
  heading('What asks, on model-labelled controls of real applications');
  await printGoFigures('./wasm/consequence', 'LabelledControls');
}
