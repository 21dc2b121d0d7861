import { signal } from '@preact/signals';
import type { Phrase, Problem, WorkflowInfo, WorkflowText } from '../../generated/wire.gen.ts';
import { call } from '../../ui/core.ts';
import type { Chat } from './chat.ts';
import { openChat } from './chats.ts';

export const workflowsLabel: Phrase = { en: 'Workflows', zh: '工作流' };

interface Screen {
  running?: WorkflowInfo;
  /** With `running`: its values come from a spreadsheet. */
  batch?: boolean;
  editing?: WorkflowText;
  /** Why the text that is being edited was not imported. */
  problem?: Problem;
}

/** What the sheet shows, which is the list if nothing is set. Unsaved text stays here when the sheet closes. */
export const screen = signal<Screen>({});

/** The user has passed over setting up a model, which workflows do not need. */
export const withoutModel = signal(false);

export function showWorkflows(next: Screen = screen.value.editing ? screen.value : {}): void {
  screen.value = next;
  openChat.value.cover('workflows');
}

/** Opens for review the workflow of the run that an item belongs to. */
export async function draftWorkflow(chat: Chat, seq = 0): Promise<void> {
  showWorkflows({ editing: await call('draftWorkflow', { chat: chat.id, seq }) });
}
