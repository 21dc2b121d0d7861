import type { ComponentChildren } from 'preact';
import { agentProvider, type ModelRef, type Phrase, type Provider } from '../generated/wire.gen.ts';
import { Field } from './controls.tsx';
import { t } from './i18n.ts';
import { settings } from './settings.ts';

interface Props {
  label: Phrase;
  hint?: Phrase;
  value: ModelRef;
  onChange(value: ModelRef): void;
  /** Names the choice of no model. Without it, one must be chosen. */
  unsetLabel?: Phrase;
  /** The connected outside agents, where one may be chosen. */
  agents?: ModelRef[];
}

export const noModel: ModelRef = { provider: '', name: '' };

const encode = ({ provider, name }: ModelRef): string => JSON.stringify({ provider, name });

/** A provider's saved models, and the chosen one even if it is no longer among them. */
function modelNames({ id, models = [] }: Provider, chosen: ModelRef): string[] {
  const names = models.map(({ name }) => name);
  return chosen.provider === id && !names.includes(chosen.name) ? [...names, chosen.name] : names;
}

export const isAgent = ({ provider }: ModelRef): boolean => provider.startsWith(agentProvider);

/** The connected agents, and the chosen one even if it is away. */
function AgentGroup({ agents, chosen }: { agents: ModelRef[]; chosen: ModelRef }): ComponentChildren {
  const away = isAgent(chosen) && !agents.some(({ provider }) => provider === chosen.provider);
  if (agents.length === 0 && !away) return null;
  return (
    <optgroup label={t({ en: 'Outside agents', zh: '外部智能体' })}>
      {agents.map((agent) => (
        <option key={agent.provider} value={encode(agent.provider === chosen.provider ? chosen : agent)}>
          {agent.name}
        </option>
      ))}
      {away && (
        <option value={encode(chosen)}>
          {t({ en: `${chosen.name} (not connected)`, zh: `${chosen.name}（未连接）` })}
        </option>
      )}
    </optgroup>
  );
}

/** Every saved model, by provider. */
export function ModelSelect({ label, hint, value, onChange, unsetLabel, agents }: Props): ComponentChildren {
  const { providers } = settings.value;
  const known = isAgent(value) || providers.some(({ id }) => id === value.provider);
  const gone = !known && value.name !== '';
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select
          {...control}
          class="input"
          value={encode(known || gone ? value : noModel)}
          onChange={({ currentTarget }) => onChange(JSON.parse(currentTarget.value))}
        >
          {(unsetLabel || !known) && (
            <option value={encode(noModel)}>{t(unsetLabel ?? { en: 'Choose one', zh: '请选择' })}</option>
          )}
          {gone && (
            <option value={encode(value)}>
              {t({ en: `${value.name} (provider removed)`, zh: `${value.name}（服务商已删除）` })}
            </option>
          )}
          {providers.map((provider) => (
            <optgroup key={provider.id} label={provider.name}>
              {modelNames(provider, value).map((name) => (
                <option key={name} value={encode({ provider: provider.id, name })}>
                  {name}
                </option>
              ))}
            </optgroup>
          ))}
          {agents && <AgentGroup agents={agents} chosen={value} />}
        </select>
      )}
    </Field>
  );
}
