import type { ModelRef, Provider, Settings } from '../../generated/wire.gen.ts';
import { noModel } from '../../ui/model-select.tsx';
import { withItem } from '../parts/saved-list.tsx';

function firstModel(providers: Provider[]): ModelRef {
  const all = providers.flatMap(({ id, models = [] }) => models.map(({ name }) => ({ provider: id, name })));
  return all[0] ?? noModel;
}

/** Puts `follow` over every reference to a model. If no default is left, `spare` is it. */
function redirected(current: Settings, follow: (ref: ModelRef) => ModelRef, spare: ModelRef): Partial<Settings> {
  const model = follow(current.model);
  return {
    model: model.provider ? model : spare,
    helperModel: follow(current.helperModel),
    visionModel: follow(current.visionModel),
    knowledge: {
      ...current.knowledge,
      embeddingModel: follow(current.knowledge.embeddingModel),
      rerankModel: follow(current.knowledge.rerankModel),
    },
    assistants: current.assistants.map((assistant) => ({ ...assistant, model: follow(assistant.model) })),
  };
}

export function withoutProvider(current: Settings, id: string): Settings {
  const providers = current.providers.filter((provider) => provider.id !== id);
  const follow = (ref: ModelRef): ModelRef => (ref.provider === id ? noModel : ref);
  return { ...current, providers, ...redirected(current, follow, firstModel(providers)) };
}

/**
 * Saves an edited provider. `fates` maps the name of each model that the editor opened with to its
 * new name, or to nothing if it was removed. A model that another page added meanwhile is kept.
 */
export function withProvider(current: Settings, edited: Provider, fates: Map<string, string | undefined>): Settings {
  const { id, models = [] } = edited;
  const saved = current.providers.find((provider) => provider.id === id)?.models ?? [];
  const added = saved.filter(({ name }) => !fates.has(name) && !models.some((model) => model.name === name));
  const follow = (ref: ModelRef): ModelRef => {
    if (ref.provider !== id || !fates.has(ref.name)) return ref;
    const name = fates.get(ref.name);
    return name ? { provider: id, name } : noModel;
  };
  const providers = withItem(current.providers, { ...edited, models: [...models, ...added] });
  return { ...current, providers, ...redirected(current, follow, firstModel([edited])) };
}
