// All that the panel loads of a run's files before it has one to show.
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { StoredFile } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { useTask } from '../../ui/task.ts';

export function MadeFiles({ files }: { files: StoredFile[] }): ComponentChildren {
  const loading = useTask<typeof import('./cards.tsx')>();
  useLayoutEffect(() => void loading.run(() => import('./cards.tsx')), [loading]);
  const Cards = loading.result.value?.Cards;
  return Cards ? <Cards files={files} /> : <Alert problem={loading.problem.value} />;
}
