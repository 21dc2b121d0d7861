import type { ComponentChildren } from 'preact';
import { Sheet } from '../parts/sheet.tsx';
import type { Chat } from '../state/chat.ts';
import { screen, workflowsLabel } from '../state/workflow-screen.ts';
import { Recorder } from '../teach/recorder.tsx';
import { teaching } from '../teach/state.ts';
import { BatchForm } from './batch-form.tsx';
import { Editor } from './editor.tsx';
import { WorkflowList } from './list.tsx';
import { RunForm } from './run-form.tsx';
import './workflows.css';

export function WorkflowsSheet({ chat }: { chat: Chat }): ComponentChildren {
  const { running, editing, problem } = screen.value;
  const Form = screen.value.batch ? BatchForm : RunForm;
  return (
    <Sheet chat={chat} title={workflowsLabel}>
      <div class="sheet-body">
        <div class="column workflows">
          {running && <Form chat={chat} workflow={running} />}
          {editing && <Editor draft={editing} problem={problem} />}
          {!running && !editing && (teaching.value ? <Recorder teaching={teaching.value} /> : <WorkflowList />)}
        </div>
      </div>
    </Sheet>
  );
}
