import { computed, signal } from '@preact/signals';
import { type SkillInfo, type SkillList, skillCreator } from '../generated/wire.gen.ts';
import { call, onPush } from './core.ts';
import { t } from './i18n.ts';
import { asProblem } from './problem.ts';
import { intendedSettings } from './settings.ts';

/** The agent skills, once `refreshSkills` has been called. */
export const skillList = signal<SkillList>();
let latest = 0;

/** Asks again, since agentd's folder may have changed on disk. Never rejects. */
export async function refreshSkills(): Promise<void> {
  const asked = ++latest;
  const list = await call('listSkills', {}).catch((error: unknown) => ({ skills: [], problems: [asProblem(error)] }));
  if (asked === latest) skillList.value = list;
}

onPush(({ skillsChanged }) => skillsChanged && void refreshSkills());

export function isSwitchedOn({ name, offByDefault }: Pick<SkillInfo, 'name' | 'offByDefault'>): boolean {
  const { switched = {} } = intendedSettings.value.skills;
  return Object.hasOwn(switched, name) ? Boolean(switched[name]) : !offByDefault;
}

export const usableSkills = computed(() =>
  (skillList.value?.skills ?? []).filter(
    (skill) => intendedSettings.value.skills.enabled && !skill.problem && isSwitchedOn(skill),
  ),
);

/** A description is written for the model, so only the built-in skill's has a translation. */
export function describeSkill({ name, place, description }: SkillInfo): string {
  const isCreator = name === skillCreator && place === 'builtin';
  return isCreator ? t({ en: description, zh: '把此对话中完成的工作做成可重复使用的技能。' }) : description;
}
