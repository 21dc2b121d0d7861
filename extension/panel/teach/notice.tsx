import type { ComponentChildren } from 'preact';
import { t } from '../../ui/i18n.ts';
import type { Chat } from '../state/chat.ts';
import { showWorkflows, withoutModel } from '../state/workflow-screen.ts';
import { teaching } from './state.ts';
import './teach.css';

/** Says that a recording is under way, wherever else in the panel the user is. */
export function RecordingNotice({ chat }: { chat: Chat }): ComponentChildren {
  if (!teaching.value || chat.sheet.value === 'workflows') return null;
  const isOn = teaching.value.state === 'recording';
  const show = (): void => {
    withoutModel.value = true;
    showWorkflows({});
  };
  return (
    <div class="teach-notice" role="status">
      <span class={isOn ? 'teach-on' : undefined}>
        {t(isOn ? { en: 'Recording a workflow', zh: '正在录制工作流' } : { en: 'Recording stopped', zh: '录制已停止' })}
      </span>
      <button type="button" class="button small" onClick={show}>
        {t({ en: 'Show the steps', zh: '查看步骤' })}
      </button>
    </div>
  );
}
