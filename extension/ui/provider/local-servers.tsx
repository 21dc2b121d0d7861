import { useSignal } from '@preact/signals';
import { Cpu } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { LocalServer, Preset } from '../../generated/wire.gen.ts';
import { call } from '../core.ts';
import { t } from '../i18n.ts';
import { presetById, type SetupEntries } from './entries.ts';

interface Props {
  entries: SetupEntries;
  onPick(preset: Preset, model: string): void;
}

function Offer({ server, entries, onPick }: Props & { server: LocalServer }): ComponentChildren {
  const preset = presetById(server.preset);
  const title = t({ en: `${preset.name} is running on this computer`, zh: `本机正在运行 ${preset.name}` });
  return (
    <section class="local-server" aria-label={title}>
      <h2>
        <Cpu />
        {title}
      </h2>
      {server.models.length === 0 && (
        <p class="hint">
          {t({
            en: 'It has nothing that can call tools yet. Download such a model, then come back.',
            zh: '其中还没有能调用工具的模型。请先下载一个，再回到这里。',
          })}
        </p>
      )}
      <div class="local-models">
        {server.models.map((model) => (
          <button
            key={model}
            type="button"
            class="button"
            title={model}
            aria-pressed={entries.baseUrl === preset.baseUrl && entries.model === model}
            onClick={() => onPick(preset, model)}
          >
            <span class="truncate">{model}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

/** Offers the models of the servers that run on this computer. It looks again whenever the user comes back. */
export function LocalServers(props: Props): ComponentChildren {
  const found = useSignal<LocalServer[]>([]);
  useEffect(() => {
    const look = (): void => {
      call('findLocalServers', {}).then(
        ({ servers }) => {
          found.value = servers;
        },
        // The form works without the offer, and says what is wrong when it is used.
        () => {},
      );
    };
    look();
    addEventListener('focus', look);
    return () => removeEventListener('focus', look);
  }, [found]);
  return found.value.map((server) => <Offer key={server.preset} server={server} {...props} />);
}
