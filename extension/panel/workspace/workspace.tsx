import { computed } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Alert } from '../../ui/alert.tsx';
import { Spinner } from '../../ui/controls.tsx';
import { onPush } from '../../ui/core.ts';
import { t } from '../../ui/i18n.ts';
import { browserFiles } from '../files/browser-files.ts';
import { daemonFiles } from '../files/daemon-files.ts';
import { activeDaemon } from '../files/files.ts';
import { rowHeight } from '../parts/in-view.ts';
import type { Chat } from '../state/chat.ts';
import { followDrag } from './dragging.ts';
import { Explorer } from './explorer.ts';
import { SelectionBar } from './footer.tsx';
import { Preview } from './preview.tsx';
import { SortButtons, Toolbar } from './toolbar.tsx';
import { Transfers } from './transfer-list.tsx';
import { TrashView } from './trash.tsx';
import { focusTree, Tree } from './tree.tsx';
import './workspace.css';

/** Every save of the settings makes the daemon anew, but only a real change should start the view afresh. */
const link = computed(() => JSON.stringify(activeDaemon.value));
const active = computed(() => new Explorer(link.value ? daemonFiles(JSON.parse(link.value)) : browserFiles));

let onScreen: Explorer | undefined;

// The user may have changed files in another program. A new connection may have missed a change.
addEventListener('focus', () => void onScreen?.refresh());
onPush(({ filesChanged, settings }) => (filesChanged || settings) && void onScreen?.refresh());

/** Escape closes one thing at a time, and the view itself last. */
function stepBack(explorer: Explorer, event: KeyboardEvent): void {
  if (event.key !== 'Escape') return;
  if (document.querySelector(':popover-open')) {
    event.stopPropagation();
    return;
  }
  if (explorer.previewed.value) explorer.previewed.value = undefined;
  else if (explorer.moving.value.length > 0) explorer.moving.value = [];
  else if (explorer.chosen.value.length > 0) explorer.select([]);
  else return;
  event.stopPropagation();
  requestAnimationFrame(focusTree);
}

function Vacancy({ explorer: { listing, problem } }: { explorer: Explorer }): ComponentChildren {
  if (problem.value || listing.value?.entries.length) return null;
  const empty = {
    en: 'This folder is empty. Drop files here to upload them.',
    zh: '此文件夹为空。把文件拖到这里即可上传。',
  };
  return <p class="workspace-vacancy hint">{listing.value ? t(empty) : <Spinner />}</p>;
}

export function Workspace({ chat }: { chat: Chat }): ComponentChildren {
  const explorer = active.value;
  const previewed = explorer.previewed.value;
  // biome-ignore lint/correctness/useExhaustiveDependencies: another workspace has another explorer
  useLayoutEffect(() => {
    onScreen = explorer;
    void explorer.refresh();
    focusTree();
    return () => {
      onScreen = undefined;
      explorer.inTrash.value = false;
    };
  }, [explorer]);
  if (explorer.inTrash.value) return <TrashView explorer={explorer} />;
  const drag = (event: DragEvent): void => followDrag(explorer, event);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the drags and keys of the controls within
    <div
      class="workspace"
      style={{ '--row': `${rowHeight}px` }}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
      onKeyDown={(event) => stepBack(explorer, event)}
    >
      <div class="workspace-panes">
        <div class="workspace-list">
          <Toolbar chat={chat} explorer={explorer} />
          <Alert problem={explorer.problem.value} />
          <SortButtons explorer={explorer} />
          <Vacancy explorer={explorer} />
          <Tree explorer={explorer} />
          {!explorer.files.daemon && (
            <p class="workspace-note">
              {t({
                en: 'With agentd, you can also use your computer’s files and run commands.',
                zh: '配对 agentd 后，还可以使用电脑上的文件并运行命令。',
              })}
            </p>
          )}
        </div>
        {previewed && <Preview key={previewed.path} explorer={explorer} entry={previewed} />}
      </div>
      <Transfers />
      <SelectionBar explorer={explorer} />
    </div>
  );
}
