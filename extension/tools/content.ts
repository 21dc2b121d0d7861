import type { Content } from '../page/entries/content.ts';
import { Failure } from './engine/failure.ts';
import { locateIfNamed } from './engine/locate.ts';
import { heading } from './engine/report.ts';
import { estimateTokens, pageOf, replyOverhead } from './engine/tokens.ts';
import type { Tools } from './engine/tool.ts';

export const contentTools: Tools<'page_content'> = {
  page_content: {
    async run({ format = 'markdown', cursor = 0, maxLength, ...locator }, { tab, call }) {
      const target = await locateIfNamed(tab, locator);
      const frame = target?.frame ?? (await tab.top());
      await frame.agent.loaded('interactive');
      const { content, isArticle } = await frame.entry<Content>('content').read(format, target?.id);
      if (cursor < 0 || (cursor && cursor >= content.length))
        throw new Failure('The cursor is past the end. Start again without one.');
      const title = cursor || target ? '' : `${await heading(tab)}\n\n`;
      const wanted = maxLength && maxLength > 0 ? content.slice(0, cursor + maxLength) : content;
      const { page } = pageOf(wanted, cursor, call.maxTokens - replyOverhead - estimateTokens(title));
      const end = cursor + page.length;
      const hints = [
        end < content.length && `Read to ${Math.floor((100 * end) / content.length)}%. For more, pass cursor=${end}.`,
        isArticle && !cursor && 'This is the main article; format=text has the whole page.',
      ];
      return {
        text: content ? '' : 'There is no visible text.',
        data: (title + page).trimEnd().toWellFormed(),
        hint: hints.filter(Boolean).join(' '),
        partial: page.length < content.length,
      };
    },
  },
};
