import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ModelRef, Phrase, Settings } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';

/** The names of the schedules and watches that ask a model. */
interface Unattended {
  schedules: string[];
  watches: string[];
}

interface Use {
  what: Phrase;
  model(of: Settings): ModelRef | undefined;
  /** What becomes of it with no model. */
  without: Phrase;
}

const stops = { en: 'stops until you choose another model', zh: '将停用，直到你另选模型' };

async function listUnattended(): Promise<Unattended> {
  const [schedules, watches] = await Promise.all([call('listSchedules', {}), call('listWatches', {})]);
  return {
    schedules: schedules.list.flatMap(({ task, terms }) => (task.workflow ? [] : terms.name)),
    watches: watches.list.flatMap(({ given }) => (given.condition.kind === 'words' ? given.name : [])),
  };
}

function usesIn(current: Settings, { schedules, watches }: Unattended): Use[] {
  return [
    {
      what: { en: 'The default model', zh: '默认模型' },
      model: (of) => of.model,
      without: {
        en: 'none, so chats wait until you choose one under Models',
        zh: '将为空，在“模型”中另选之前无法对话',
      },
    },
    {
      what: { en: 'The helper model', zh: '辅助模型' },
      model: (of) => of.helperModel,
      without: { en: 'each chat’s own model does its work', zh: '改由各对话自己的模型承担' },
    },
    {
      what: { en: 'The vision model', zh: '视觉模型' },
      model: (of) => of.visionModel,
      without: { en: 'none, so images are no longer described', zh: '将为空，不再描述图片' },
    },
    {
      what: { en: 'The embedding model', zh: '向量模型' },
      model: (of) => of.knowledge.embeddingModel,
      without: { en: 'none, so the knowledge base is searched by words only', zh: '将为空，知识库只按词语检索' },
    },
    {
      what: { en: 'The rerank model', zh: '重排模型' },
      model: (of) => of.knowledge.rerankModel,
      without: { en: 'none', zh: '将为空' },
    },
    ...current.assistants.map(
      ({ id, name }): Use => ({
        what: { en: `The assistant “${name}”`, zh: `助手“${name}”` },
        model: (of) => of.assistants.find((assistant) => assistant.id === id)?.model,
        without: stops,
      }),
    ),
    ...schedules.map(
      (name): Use => ({
        what: { en: `The schedule “${name}”`, zh: `定时任务“${name}”` },
        model: (of) => of.model,
        without: stops,
      }),
    ),
    ...watches.map(
      (name): Use => ({
        what: { en: `The watch “${name}”`, zh: `页面监视“${name}”` },
        model: (of) => (of.helperModel.name ? of.helperModel : of.model),
        without: stops,
      }),
    ),
  ];
}

/** A model and the server that its text goes to, if there is one. */
function destination(of: Settings, use: Use): string | undefined {
  const ref = use.model(of);
  const provider = of.providers.find(({ id }) => id === ref?.provider);
  return provider && `${ref?.name} (${URL.parse(provider.baseUrl)?.host ?? provider.baseUrl})`;
}

/** Lists all that would use another model, or none, under the settings `next`. */
export function Dependents({ next }: { next: Settings }): ComponentChildren {
  const listing = useTask<Unattended>();
  useEffect(() => void listing.run(listUnattended), [listing]);
  const current = settings.value;
  const lines = usesIn(current, listing.result.value ?? { schedules: [], watches: [] }).flatMap((use) => {
    const [before, after] = [destination(current, use), destination(next, use)];
    if (!before || before === after) return [];
    const fate = after ? { en: `moves to ${after}`, zh: `将改用 ${after}` } : use.without;
    return t({ en: `${use.what.en}: ${fate.en}.`, zh: `${use.what.zh}：${fate.zh}。` });
  });
  return (
    <>
      {lines.length > 0 && (
        <ul class="dependents" aria-label={t({ en: 'What this affects', zh: '受影响的项目' })}>
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
      <Alert problem={listing.problem.value} />
    </>
  );
}
