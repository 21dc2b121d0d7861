import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Alert } from '../../ui/alert.tsx';
import { IconButton, Spinner } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import type { Entry } from '../files/files.ts';
import type { Explorer } from './explorer.ts';
import { contentOf } from './preview/content.tsx';
import { focusTree } from './tree.tsx';
import './preview.css';

export function Preview({ explorer, entry }: { explorer: Explorer; entry: Entry }): ComponentChildren {
  const [content, encoding] = [useTask<ComponentChildren>(), useSignal<string>()];
  const heading = useRef<HTMLHeadingElement>(null);
  const chooseEncoding = (chosen: string): void => {
    encoding.value = chosen;
    heading.current?.focus();
  };
  // biome-ignore lint/correctness/useExhaustiveDependencies: each refresh makes the entry anew, but only a changed file is read again
  useLayoutEffect(() => {
    const reading = new AbortController();
    void content.run(() =>
      contentOf(explorer.files, entry, { signal: reading.signal, encoding: encoding.value, chooseEncoding }),
    );
    return () => reading.abort();
  }, [entry.mtime, entry.size, encoding.value]);
  // In a narrow panel the preview takes the tree's place, and so its focus.
  useLayoutEffect(() => {
    if (!document.querySelector('.file-tree')?.checkVisibility({ visibilityProperty: true })) heading.current?.focus();
  }, []);
  return (
    <section class="preview" aria-label={t({ en: 'Preview', zh: '预览' })}>
      <div class="workspace-bar">
        <h3 ref={heading} class="truncate" tabIndex={-1} title={entry.name}>
          {entry.name}
        </h3>
        <IconButton
          icon={X}
          label={{ en: 'Close the preview', zh: '关闭预览' }}
          onClick={() => {
            explorer.previewed.value = undefined;
            requestAnimationFrame(focusTree);
          }}
        />
      </div>
      <Alert problem={content.problem.value} />
      {content.busy.value && (
        <p class="workspace-vacancy">
          <Spinner />
        </p>
      )}
      {content.result.value}
    </section>
  );
}
