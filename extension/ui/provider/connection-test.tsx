import { Check } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Endpoint, ModelTest } from '../../generated/wire.gen.ts';
import { Alert } from '../alert.tsx';
import { Spinner } from '../controls.tsx';
import { call } from '../core.ts';
import { formatDuration, formatNumber } from '../format.ts';
import { t } from '../i18n.ts';
import type { Task } from '../task.ts';

interface Props {
  testing: Task<ModelTest>;
}

export function TestButton({ testing, endpoint }: Props & { endpoint(): Endpoint }): ComponentChildren {
  return (
    <button type="button" class="button" onClick={() => testing.run(() => call('testModel', endpoint()))}>
      {testing.busy.value && <Spinner />}
      {t({ en: 'Test connection', zh: '测试连接' })}
    </button>
  );
}

function connected({ millis, contextWindow }: ModelTest): string {
  const [time, tokens] = [formatDuration(millis), formatNumber(contextWindow)];
  return t({
    en: `Connected in ${time}. Context window: ${tokens} tokens.`,
    zh: `连接成功，用时 ${time}。上下文窗口：${tokens} token。`,
  });
}

export function TestOutcome({ testing }: Props): ComponentChildren {
  const result = testing.result.value;
  return (
    <>
      <Alert problem={testing.problem.value} />
      <p class="success" role="status">
        {result && <Check />}
        {result && connected(result)}
      </p>
    </>
  );
}
