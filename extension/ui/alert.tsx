import { TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Problem } from '../generated/wire.gen.ts';
import { t } from './i18n.ts';
import { openSettings } from './settings.ts';

interface Props {
  problem: Problem | undefined;
  /** Offers the way to settings when the remedy is there. */
  linkSettings?: boolean;
}

/** agentd words its errors for a terminal too, with commands between backticks. */
function withCommands(message: string): ComponentChildren {
  return message.split(/`(agentd [^`]+)`/).map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part));
}

export function Alert({ problem, linkSettings }: Props): ComponentChildren {
  if (!problem) return null;
  return (
    <div class="alert" role="alert">
      <TriangleAlert />
      <div>
        <p>{withCommands(t(problem.message))}</p>
        {problem.detail && <p class="alert-detail">{problem.detail}</p>}
        {linkSettings && problem.inSettings && (
          <button type="button" class="button small" onClick={openSettings}>
            {t({ en: 'Open settings', zh: '打开设置' })}
          </button>
        )}
      </div>
    </div>
  );
}
