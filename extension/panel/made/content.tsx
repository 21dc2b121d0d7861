import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { ShownTable } from '../../documents/shown-table.ts';
import { Alert } from '../../ui/alert.tsx';
import { Spinner } from '../../ui/controls.tsx';
import { useTask } from '../../ui/task.ts';
import { contentOf } from '../workspace/preview/content.tsx';
import { type Source, tablesOf } from './source.ts';
import '../workspace/preview.css';
import './made.css';

interface Props {
  source: Source;
  maxRows: number;
  children(tables: ShownTable[]): ComponentChildren;
}

/** A file's tables as `children` draws them, or else the workspace's preview of it. */
export function Content({ source, maxRows, children }: Props): ComponentChildren {
  const content = useTask<{ tables: ShownTable[]; other?: ComponentChildren }>();
  const encoding = useSignal<string>();
  useLayoutEffect(() => {
    const reading = new AbortController();
    const { signal } = reading;
    const chooseEncoding = (chosen: string): void => {
      encoding.value = chosen;
    };
    void content.run(async () => {
      const tables = await tablesOf(source, maxRows, signal);
      if (tables.length) return { tables };
      const files = { read: () => source.read(signal) };
      return {
        tables,
        other: await contentOf(files, { ...source, path: '' }, { signal, encoding: encoding.value, chooseEncoding }),
      };
    });
    return () => reading.abort();
  }, [content, source, maxRows, encoding, encoding.value]);
  if (content.problem.value) return <Alert problem={content.problem.value} />;
  const { tables = [], other } = content.result.value ?? {};
  if (tables.length) return children(tables);
  return (
    <div class="preview">
      {other ?? (
        <p class="workspace-vacancy">
          <Spinner />
        </p>
      )}
    </div>
  );
}
