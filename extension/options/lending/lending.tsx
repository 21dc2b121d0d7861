import type { ComponentChildren } from 'preact';
import type { Settings, Lending as Values } from '../../generated/wire.gen.ts';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { NumberSetting, SwitchSetting } from '../parts/rows.tsx';
import { ClientConfig } from './client-config.tsx';

function setting<Name extends keyof Values>(name: Name): (value: Values[Name], current: Settings) => Partial<Settings> {
  return (value, current) => ({ lending: { ...current.lending, [name]: value } });
}

export function Lending(): ComponentChildren {
  const { lending, daemons } = settings.value;
  const paired = daemons.filter(({ token }) => token);
  return (
    <>
      <SwitchSetting
        label={{ en: 'Lend this browser', zh: '出借此浏览器' }}
        hint={{
          en: 'Keeps Outrigger connected to a paired agentd while that runs.',
          zh: '已配对的 agentd 运行期间，Outrigger 会与它保持连接。',
        }}
        checked={lending.enabled}
        change={setting('enabled')}
      />
      <SwitchSetting
        label={{ en: 'Take tasks from a terminal', zh: '接受来自终端的任务' }}
        hint={{
          en: 'While the browser is lent, “agentd run” can start a chat as you would, with your model and sign-ins.',
          zh: '出借浏览器期间，“agentd run”可以像你一样发起对话，并使用你的模型和登录信息。',
        }}
        checked={lending.terminal}
        change={setting('terminal')}
      />
      <NumberSetting
        label={{ en: 'Screenshots in a task', zh: '每个任务的截图数' }}
        unit={{ en: 'at most', zh: '张以内' }}
        hint={{ en: 'A task begins when the agent opens a tab.', zh: '智能体打开标签页即开始一个任务。' }}
        value={lending.screenshots}
        change={setting('screenshots')}
      />
      <NumberSetting
        label={{ en: 'Scripts in a task', zh: '每个任务的脚本数' }}
        unit={{ en: 'at most', zh: '个以内' }}
        hint={{ en: 'Running a script in a page is a sensitive action.', zh: '在页面中运行脚本属于敏感操作。' }}
        value={lending.scripts}
        change={setting('scripts')}
      />
      {paired.map((daemon) => (
        <ClientConfig key={daemon.address + daemon.token} daemon={daemon} />
      ))}
      {paired.length === 0 && (
        <p>
          {t({ en: 'Agents connect through agentd. ', zh: '智能体通过 agentd 连接。' })}
          <a href="#files">{t({ en: 'Pair it first.', zh: '请先配对。' })}</a>
        </p>
      )}
    </>
  );
}
