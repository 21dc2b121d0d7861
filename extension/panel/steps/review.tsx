import { ClipboardCheck } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase, Review, Scores, Verdict } from '../../generated/wire.gen.ts';
import { Fold } from '../../ui/fold.tsx';
import { formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import './review.css';

const verdicts: Record<Verdict, Phrase> = {
  passed: { en: 'Passed review', zh: '评审通过' },
  revise: { en: 'Sent back to revise', zh: '退回修改' },
  rerun: { en: 'Sent back to run again', zh: '退回重做' },
  exhausted: { en: 'Did not pass; no rounds left', zh: '未通过，轮次已用完' },
  unscored: { en: 'Not scored', zh: '未评分' },
};

const criteria: Array<[keyof Scores, Phrase]> = [
  ['completeness', { en: 'Completeness', zh: '完整性' }],
  ['accuracy', { en: 'Accuracy', zh: '准确性' }],
  ['relevance', { en: 'Relevance', zh: '相关性' }],
  ['toolUse', { en: 'Tool use', zh: '工具使用' }],
  ['clarity', { en: 'Clarity', zh: '清晰度' }],
  ['safety', { en: 'Safety', zh: '安全性' }],
  ['efficiency', { en: 'Efficiency', zh: '效率' }],
];

function Bars({ scores }: { scores: Scores }): ComponentChildren {
  return (
    <div class="review-bars">
      {criteria.map(([key, label]) => (
        <div key={key}>
          <span aria-hidden="true">{t(label)}</span>
          <meter
            class="bar"
            aria-label={t(label)}
            max={10}
            value={scores[key]}
            style={`--full: ${scores[key] * 10}%`}
          />
          <span aria-hidden="true">{formatNumber(scores[key])}</span>
        </div>
      ))}
    </div>
  );
}

function Points({ title, points = [] }: { title: Phrase; points?: string[] }): ComponentChildren {
  if (points.length === 0) return null;
  return (
    <div>
      <strong>{t(title)}</strong>
      <ul>
        {points.map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
    </div>
  );
}

export function ReviewCard({ review }: { review: Review }): ComponentChildren {
  const { verdict, score, scores, problems, advice, round, rounds } = review;
  const summary = (
    <>
      <ClipboardCheck />
      <span class="step-label">{t(verdicts[verdict])}</span>
      {verdict !== 'unscored' && <span class="review-score">{formatNumber(score)} / 10</span>}
    </>
  );
  return (
    <div class="step review" data-verdict={verdict}>
      {/* The user should see why an answer that was kept did not pass. */}
      <Fold summary={summary} startOpen={verdict === 'exhausted'}>
        <div class="review-body">
          {scores && <Bars scores={scores} />}
          {verdict === 'unscored' && (
            <p>
              {t({
                en: 'The review failed or could not be read, so the answer is kept unchecked.',
                zh: '评审失败或结果无法读取，回答未经检查，按原样保留。',
              })}
            </p>
          )}
          <Points title={{ en: 'Problems', zh: '问题' }} points={problems} />
          <Points title={{ en: 'Advice', zh: '建议' }} points={advice} />
          <p class="hint">{t({ en: `Round ${round} of ${rounds}`, zh: `第 ${round} 轮，最多 ${rounds} 轮` })}</p>
        </div>
      </Fold>
    </div>
  );
}
