import { Download, FolderInput, Info, MessageSquare, Pencil, Trash2, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { IconButton } from '../../ui/controls.tsx';
import { formatNumber } from '../../ui/format.ts';
import { t } from '../../ui/i18n.ts';
import { named } from '../files/transfers.ts';
import {
  ask,
  canMove,
  destination,
  downloadEntries,
  move,
  remove,
  rename,
  renameLabel,
  showDetails,
  startMove,
} from './actions.tsx';
import type { Explorer } from './explorer.ts';
import { detailsLabel } from './preview/details.tsx';
import { folderName } from './toolbar.tsx';
import { thenToTree } from './tree.tsx';

interface Props {
  explorer: Explorer;
}

function MoveBar({ explorer }: Props): ComponentChildren {
  const [entries, into] = [explorer.moving.value, destination(explorer)];
  const [what, where, possible] = [named(entries), folderName(into), canMove(entries, into)];
  const said = possible
    ? { en: `To “${where}”: ${what.en}`, zh: `移到“${where}”：${what.zh}` }
    : { en: `Choose a folder for ${what.en}`, zh: `为${what.zh}选择文件夹` };
  return (
    <div class="selection-bar">
      <span class="truncate" role="status">
        {t(said)}
      </span>
      <button
        type="button"
        class="button small primary"
        disabled={!possible}
        onClick={thenToTree(() => move(explorer, entries, into))}
      >
        {t({ en: 'Move here', zh: '移到此处' })}
      </button>
      <IconButton
        icon={X}
        label={{ en: 'Cancel the move', zh: '取消移动' }}
        onClick={thenToTree(() => {
          explorer.moving.value = [];
        })}
      />
    </div>
  );
}

export function SelectionBar({ explorer }: Props): ComponentChildren {
  if (explorer.moving.value.length > 0) return <MoveBar explorer={explorer} />;
  const chosen = explorer.chosen.value;
  const [count, all] = [formatNumber(chosen.length), explorer.listing.value?.entries.length];
  if (chosen.length === 0) {
    const items = formatNumber(all ?? 0);
    const said = explorer.listing.value?.truncated
      ? { en: `Only the first ${items} items are shown.`, zh: `仅显示前 ${items} 项。` }
      : { en: all === 1 ? '1 item' : `${items} items`, zh: `${items} 项` };
    return <p class="selection-bar hint">{all ? t(said) : ''}</p>;
  }
  const about = { en: chosen.length === 1 ? 'Ask about this' : 'Ask about these files', zh: '询问所选文件' };
  return (
    <div class="selection-bar">
      <span class="truncate" role="status">
        {t({ en: `${count} selected`, zh: `已选 ${count} 项` })}
      </span>
      <button type="button" class="button small" aria-label={t(about)} title={t(about)} onClick={() => ask(explorer)}>
        <MessageSquare />
        {t({ en: 'Ask', zh: '询问' })}
      </button>
      <IconButton
        icon={Download}
        label={{ en: 'Download', zh: '下载' }}
        onClick={() => downloadEntries(explorer, chosen)}
      />
      <IconButton icon={Info} label={detailsLabel} disabled={chosen.length > 1} onClick={() => showDetails(explorer)} />
      <IconButton icon={Pencil} label={renameLabel} disabled={chosen.length > 1} onClick={() => rename(explorer)} />
      <IconButton
        icon={FolderInput}
        label={{ en: 'Move', zh: '移动' }}
        onClick={thenToTree(() => startMove(explorer))}
      />
      <IconButton icon={Trash2} label={{ en: 'Delete', zh: '删除' }} onClick={thenToTree(() => remove(explorer))} />
    </div>
  );
}
