import { useSignal } from '@preact/signals';
import { ChevronRight } from 'lucide-preact';
import type { ComponentChildren } from 'preact';

interface Props {
  summary: ComponentChildren;
  class?: string;
  startOpen?: boolean;
  children: ComponentChildren;
}

/** A line that expands. What it holds is drawn only while it is open. */
export function Fold({ summary, class: variant = '', startOpen = false, children }: Props): ComponentChildren {
  const open = useSignal(startOpen);
  return (
    <details
      class={`fold ${variant}`}
      open={open.value}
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
