import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Phrase } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { useTask } from '../../ui/task.ts';
import { Sheet } from '../parts/sheet.tsx';
import type { Chat } from '../state/chat.ts';

export const workspaceLabel: Phrase = { en: 'Workspace', zh: '工作区' };

/** All that the panel loads of the view before its first use. */
export function WorkspaceSheet({ chat }: { chat: Chat }): ComponentChildren {
  const loading = useTask<typeof import('./workspace.tsx')>();
  useLayoutEffect(() => void loading.run(() => import('./workspace.tsx')), [loading]);
  const Workspace = loading.result.value?.Workspace;
  return (
    <Sheet chat={chat} title={workspaceLabel}>
      <Alert problem={loading.problem.value} />
      {Workspace && <Workspace chat={chat} />}
    </Sheet>
  );
}
