import type { ModelRef, Provider, Settings } from '../../generated/wire.gen.ts';
import { noModel } from '../../ui/model-select.tsx';
import { withItem } from '../parts/saved-list.tsx';

type Follow = (ref: ModelRef) => ModelRef;

/** Puts `work` over the models that chats and assistants work with, and `aid` over those that help them. */
function redirected(current: Settings, work: Follow, aid: Follow): Partial<Settings> {
  return {
    model: work(current.model),
    helperModel: aid(current.helperModel),
    visionModel: aid(current.visionModel),
    knowledge: {
      ...current.knowledge,
      embeddingModel: aid(current.knowledge.embeddingModel),
      rerankModel: aid(current.knowledge.rerankModel),
    },
    assistants: current.assistants.map((assistant) => ({ ...assistant, model: work(assistant.model) })),
  };
}

/** No other provider takes its place. An assistant keeps naming it, and so stops: with no model it would use the chat's. */
export function withoutProvider(current: Settings, id: string): Settings {
  const providers = current.providers.filter((provider) => provider.id !== id);
  const follow: Follow = (ref) => (ref.provider === id ? noModel : ref);
  return { ...current, providers, ...redirected(current, follow, follow), assistants: current.assistants };
}

/**
 * Saves an edited provider. `fates` maps the name of each model that the editor opened with to its
 * new name, or to nothing if it was removed. A model that another page added meanwhile is kept.
 */
export function withProvider(current: Settings, edited: Provider, fates: Map<string, string | undefined>): Settings {
  const { id, models = [] } = edited;
  const saved = current.providers.find((provider) => provider.id === id)?.models ?? [];
  const added = saved.filter(({ name }) => !fates.has(name) && !models.some((model) => model.name === name));
  const first = { provider: id, name: models[0]?.name ?? '' };
  const follow =
    (heir: ModelRef): Follow =>
    (ref) => {
      if (ref.provider !== id || !fates.has(ref.name)) return ref;
      const name = fates.get(ref.name);
      return name ? { provider: id, name } : heir;
    };
  const providers = withItem(current.providers, { ...edited, models: [...models, ...added] });
  const next = { ...current, providers, ...redirected(current, follow(first), follow(noModel)) };
  return next.model.provider || providers.length > 1 ? next : { ...next, model: first };
}
