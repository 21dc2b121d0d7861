import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { TokensReply } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { onceConfirmed } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { formatSince } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';

export function Tokens({ address }: { address: string }): ComponentChildren {
  const [listing, revoking] = [useTask<TokensReply>(), useTask()];
  const list = (): Promise<void> => listing.run(() => call('listTokens', { address }));
  // biome-ignore lint/correctness/useExhaustiveDependencies: each daemon has a component of its own
  useEffect(() => void list(), []);
  const { tokens = [], current } = listing.result.value ?? {};
  return (
    <div class="daemon-part">
      <ul class="daemon-list">
        {tokens.map(({ id, name, createdAt }) => (
          <li key={id}>
            <div>
              <p>{name}</p>
              <p class="hint">{formatSince(createdAt)}</p>
            </div>
            {id === current ? (
              <span class="hint">{t({ en: 'This browser', zh: '本浏览器' })}</span>
            ) : (
              <button
                type="button"
                class="button small"
                aria-description={name}
                onClick={onceConfirmed(
                  {
                    en: `Revoke the access of “${name}”? It will have to pair again, or be given a new token.`,
                    zh: `撤销“${name}”的访问权限？它需要重新配对或换用新的令牌。`,
                  },
                  () => revoking.run(() => call('revokeToken', { address, request: { id } }).then(list)),
                )}
              >
                {t({ en: 'Revoke', zh: '撤销' })}
              </button>
            )}
          </li>
        ))}
      </ul>
      <Alert problem={listing.problem.value ?? revoking.problem.value} />
    </div>
  );
}
