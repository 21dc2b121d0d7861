import { useSignal } from '@preact/signals';
import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';

interface Props {
  summary: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

/** A line that expands. What it holds is drawn only while it is open. */
export function Fold({ summary, class: variant = '', children }: Props): ComponentChildren {
  const open = useSignal(false);
  return (
    <details
      class={`fold ${variant}`}
      onToggle={(event) => {
        open.value = event.currentTarget.open;
      }}
    >
      <summary>
        {summary}
        <ChevronRight class="fold-arrow" />
      </summary>
      {open.value && children}
    </details>
  );
}
