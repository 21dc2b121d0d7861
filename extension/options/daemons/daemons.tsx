import { useSignal } from '@preact/signals';
import { Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { Alert } from '../../ui/alert.tsx';
import { type Choice, Choices } from '../../ui/controls.tsx';
import { call } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { settings } from '../../ui/settings.ts';
import { useTask } from '../../ui/task.ts';
import { PairForm } from './pair-form.tsx';
import { PairedDaemon } from './paired.tsx';
import './daemons.css';

const inBrowser: Choice<string> = {
  value: '',
  label: { en: 'This browser', zh: '本浏览器' },
  hint: { en: 'Files stay inside the browser, and no commands run.', zh: '文件保存在浏览器内，不能运行命令。' },
};

function WorkspaceChoice(): ComponentChildren {
  const { daemons, activeDaemon } = settings.value;
  const switching = useTask();
  const chosen = useSignal('');
  const paired = daemons
    .filter(({ token }) => token)
    .map(({ address, name }) => ({
      value: address,
      label: { en: name, zh: name },
      hint: { en: `agentd at ${address}`, zh: `${address} 上的 agentd` },
    }));
  const label = { en: 'Work in', zh: '工作位置' };
  if (paired.length === 0) {
    return (
      <p>
        {t({
          en: 'Files are kept inside this browser. agentd, a small program on your computer, adds the folders that you allow, commands, and a log of both.',
          zh: '文件目前保存在浏览器内。在电脑上运行小程序 agentd 后，还可以使用你允许的文件夹、运行命令，并留下操作日志。',
        })}
      </p>
    );
  }
  return (
    <div class="setting">
      <h3 class="setting-name">{t(label)}</h3>
      <Choices
        look="rows"
        label={label}
        choices={[inBrowser, ...paired]}
        value={switching.busy.value ? chosen.value : activeDaemon}
        onChange={(address) => {
          chosen.value = address;
          void switching.run(() => call('switchDaemon', { address }));
        }}
      />
      <Alert problem={switching.problem.value} />
    </div>
  );
}

export function Daemons(): ComponentChildren {
  const { daemons } = settings.value;
  const adding = useSignal(false);
  const setAdding = (on: boolean) => (): void => {
    adding.value = on;
  };
  return (
    <>
      <WorkspaceChoice />
      {daemons.map((daemon) => (
        <PairedDaemon key={daemon.address + daemon.token} daemon={daemon} />
      ))}
      <div>
        {adding.value || daemons.length === 0 ? (
          <PairForm onClose={adding.value ? setAdding(false) : undefined} />
        ) : (
          <button type="button" class="button small" onClick={setAdding(true)}>
            <Plus />
            {t({ en: 'Pair another', zh: '再配对一个' })}
          </button>
        )}
      </div>
    </>
  );
}
