import type { ComponentChildren } from 'preact';
import type { Clash, NewDocument } from '../../generated/wire.gen.ts';
import { formatBytes, formatMoment } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';

export type ClashAnswer = Pick<NewDocument, 'overwrites' | 'keepBoth'>;

interface Props {
  clash: Clash;
  onAnswer(answer: ClashAnswer): void;
}

/** Says why a document was not added, and asks what to do if it differs from its namesake. */
export function ClashQuestion({ clash: { with: other, same }, onAnswer }: Props): ComponentChildren {
  if (same) {
    return (
      <p class="hint" role="status">
        {t({ en: `It is here already, as “${same}”.`, zh: `它已在文档集中，名为“${same}”。` })}
      </p>
    );
  }
  const about = `${formatBytes(other.bytes)}, ${formatMoment(other.added)}`;
  const answering = (answer: ClashAnswer) => (event: { currentTarget: HTMLElement; detail: number }) => {
    // The next question may move under a double click.
    if (event.detail > 1) return;
    event.currentTarget.closest<HTMLElement>('.sheet')?.focus();
    onAnswer(answer);
  };
  return (
    <div class="knowledge-below">
      <p class="knowledge-question" role="status">
        {t({
          en: `“${other.name}” (${about}) has the same ${other.url ? 'address' : 'name'} and other text. Replacing deletes it for good.`,
          zh: `“${other.name}”（${about}）的${other.url ? '网址' : '名称'}相同，但内容不同。替换会将其永久删除。`,
        })}
      </p>
      <div class="knowledge-row">
        <button type="button" class="button small" onClick={answering({ keepBoth: true })}>
          {t({ en: 'Keep both', zh: '两份都保留' })}
        </button>
        <button type="button" class="button small danger" onClick={answering({ overwrites: other.id })}>
          {t({ en: 'Replace', zh: '替换' })}
        </button>
      </div>
    </div>
  );
}
