import { followConsole } from './engine/debugger.ts';
import { Failure } from './engine/failure.ts';
import { problemsOf } from './engine/problems.ts';
import type { Tools } from './engine/tool.ts';
import { counted, sentences } from './engine/wording.ts';
import { paged } from './support/paging.ts';

export const errorTools: Tools<'page_errors'> = {
  page_errors: {
    exclusive: true,
    async run({ sinceLoad, cursor }, { tab, call }) {
      await tab.top();
      if (!(await tab.canDebug())) {
        throw new Failure('The console can be read only through the debugger, which is unavailable here.');
      }
      await tab.answer(() => followConsole(tab.id));
      const all = problemsOf(tab.id);
      const wanted = all.filter(({ at }) => sinceLoad || at >= call.runStartedAt);
      const lines = [...Map.groupBy(wanted, ({ line }) => line)].map(([line, { length }]) =>
        length > 1 ? `${length}× ${line}` : line,
      );
      const earlier = all.length - wanted.length;
      const text = sentences(
        `${counted(wanted.length, 'error')} on this site in this tab${sinceLoad ? '' : ' since the run began'}.`,
        earlier && `For ${earlier} from before, pass sinceLoad.`,
      );
      return { text, ...paged(lines.join('\n'), { cursor }, call) };
    },
  },
};
