import { expect, test } from '@playwright/test';
import { countsIn, turnNamed } from '../../extension/page/content/pager-words.ts';

test('a pager’s words are known in the major languages, and other words are not', () => {
  const labels = {
    next: 'Next ›|Go to next page|Older posts|Nächste Seite|Page suivante|Página siguiente|Próxima|Следующая страница|下一页|次へ|次のページ|다음 페이지|الصفحة التالية|अगला पृष्ठ|Trang sau',
    previous: '« Previous|Vorherige Seite|Page précédente|上一頁|前へ|이전',
    first: 'First page|首页|Erste Seite',
    more: 'Load more|Show 20 more results|Mehr laden|Voir plus|Cargar más|加载更多|もっと見る|더보기|Показать ещё',
    none: 'Next step|Next month|Next 5 Pages|Continue|下一步|Read more|Show more details|Save and next',
  };
  for (const [turn, words] of Object.entries(labels)) {
    for (const label of words.split('|')) expect.soft(turnNamed(label)?.turn ?? 'none', label).toBe(turn);
  }
});

test('a total is taken only from words that state one', () => {
  const totals = {
    'Showing 1 to 10 of 1,057 entries': 1057,
    '21–40 von 1.057': 1057,
    '共 301 条': 301,
    'Total 60': 60,
    '60 customers': 60,
    '0 of 25 selected': undefined,
    '1-50 of 1,000+': undefined,
    '20 per page': undefined,
    '8 pages': undefined,
    'Page 1 of 8': undefined,
  };
  for (const [line, total] of Object.entries(totals)) expect.soft(countsIn([line], [line]).total, line).toBe(total);
});
