import type { ComponentChildren } from 'preact';
import type { ApprovalItem } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import './sending.css';

/** What an action would send and where, with the origin of each value. */
export function Sending({ values = [], outlook = {} }: Pick<ApprovalItem, 'values' | 'outlook'>): ComponentChildren {
  const { about, to, more } = outlook;
  const title = to ? { en: `Sends to ${to}`, zh: `发送至 ${to}` } : { en: 'May send', zh: '可能发送' };
  return (
    <>
      {about && <blockquote class="sending-about">{about}</blockquote>}
      {(to || values.length > 0) && <p class="sending-title">{t(title)}</p>}
      {values.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
        <section class="sending" tabIndex={0} aria-label={t({ en: 'Values', zh: '内容' })}>
          <dl>
            {values.map(({ value: { label, text, hidden, from }, origin }) => (
              <div key={label + text}>
                <dt>
                  {label}
                  {hidden && t({ en: ' (hidden)', zh: '（隐藏）' })}
                </dt>
                <dd>
                  <bdi>{text}</bdi>
                  {origin && <small data-from={from}>{t(origin)}</small>}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      {more && <p class="hint">{t({ en: `And ${more} more, not listed.`, zh: `另有 ${more} 项未列出。` })}</p>}
    </>
  );
}
