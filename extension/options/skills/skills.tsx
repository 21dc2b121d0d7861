import { BookOpenText, Download, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Phrase, SkillInfo, SkillPlace } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { IconButton } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { intendedSettings, saveSettings, settings } from '../../ui/settings.ts';
import { describeSkill, isSwitchedOn, refreshSkills, skillList } from '../../ui/skills.ts';
import { type Task, useTask } from '../../ui/task.ts';
import { saveExport } from '../../ui/transfer.tsx';
import { SwitchSetting } from '../parts/rows.tsx';
import { SavedList } from '../parts/saved-list.tsx';
import { isFixed, SkillEditor } from './editor.tsx';
import { AddSkill } from './import.tsx';

const refreshMillis = 3000;
const namedAtMost = 20;

const places: Record<SkillPlace, Phrase> = {
  browser: { en: '', zh: '' },
  agentd: { en: 'On agentd · ', zh: '位于 agentd · ' },
  builtin: { en: 'Built in · ', zh: '内置 · ' },
};

function summary(skill: SkillInfo): { icon: ComponentChildren; detail: string } {
  const { place, problem } = skill;
  return {
    icon: problem ? <TriangleAlert /> : <BookOpenText />,
    detail: t(places[place]) + (problem ? t(problem.message) : describeSkill(skill)),
  };
}

function lossOf({ resources = [] }: SkillInfo): Phrase {
  const files = ['SKILL.md', ...resources.slice(0, namedAtMost)].join(', ');
  const more = Math.max(resources.length - namedAtMost, 0);
  return {
    en: `${files}${more ? `, ${more} more resources` : ''} and any earlier versions will be deleted for good.`,
    zh: `${files}${more ? `、另外 ${more} 个资源` : ''} 及所有旧版本将被永久删除。`,
  };
}

function Controls({ skill, task }: { skill: SkillInfo; task: Task }): ComponentChildren {
  const { id, name } = skill;
  const switchTo = (on: boolean): Promise<unknown> =>
    saveSettings(({ skills }) => ({ skills: { ...skills, switched: { ...skills.switched, [name]: on } } }));
  return (
    <>
      <input
        type="checkbox"
        class="switch"
        aria-label={t({ en: `Use ${name}`, zh: `启用 ${name}` })}
        checked={isSwitchedOn(skill)}
        onChange={({ currentTarget: { checked } }) => task.run(() => switchTo(checked))}
      />
      <IconButton
        icon={Download}
        label={{ en: `Export ${name}`, zh: `导出 ${name}` }}
        onClick={() => task.run(() => saveExport(call('exportSkill', { id })))}
      />
    </>
  );
}

/** Keeps the list up to date with agentd's folder while the page is in view. */
function useFollowedSkills(): void {
  const daemon = settings.value.activeDaemon;
  useEffect(() => {
    void refreshSkills();
    const timer = daemon ? setInterval(() => document.hidden || refreshSkills(), refreshMillis) : undefined;
    return () => clearInterval(timer);
  }, [daemon]);
}

export function Skills(): ComponentChildren {
  useFollowedSkills();
  const task = useTask();
  const { skills = [], folder, problems = [] } = skillList.value ?? {};
  return (
    <>
      <SwitchSetting
        label={{ en: 'Use skills', zh: '使用技能' }}
        hint={{ en: 'Type / in the composer to pick one yourself.', zh: '在输入框中输入 / 可自行选择技能。' }}
        checked={intendedSettings.value.skills.enabled}
        change={(enabled, current) => ({ skills: { ...current.skills, enabled } })}
      />
      <SavedList
        items={skills}
        Editor={SkillEditor}
        summary={summary}
        fixed={isFixed}
        controls={(skill) => !skill.problem && <Controls skill={skill} task={task} />}
        consequence={lossOf}
        remove={({ id }) => call('deleteSkill', { id })}
      >
        {(begin) => (
          <div class="stacked">
            <Alert problem={task.problem.value} />
            <AddSkill onNew={() => begin({ id: crypto.randomUUID(), name: '', description: '', place: 'browser' })} />
            {folder && (
              <p class="hint">
                {t({ en: `Skills are also read from ${folder}.`, zh: `也会读取 ${folder} 中的技能。` })}
              </p>
            )}
            {problems.map(({ code, message }) => (
              <p key={code} class="hint">
                {t({ en: 'Some skills are missing. ', zh: '部分技能未能读取。' }) + t(message)}
              </p>
            ))}
          </div>
        )}
      </SavedList>
    </>
  );
}
