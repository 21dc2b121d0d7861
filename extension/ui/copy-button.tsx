import { Check, Copy } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Phrase } from '../generated/wire.gen.ts';
import { Alert } from './alert.tsx';
import { IconButton } from './controls.tsx';
import { useTask } from './task.ts';

export function CopyButton({ label, text }: { label: Phrase; text(): string }): ComponentChildren {
  const copying = useTask<boolean>();
  const copied = copying.result.value;
  const copy = async (): Promise<boolean> => {
    await navigator.clipboard.writeText(text());
    setTimeout(() => copying.reset(), 2000);
    return true;
  };
  return (
    <>
      <IconButton
        class="small"
        icon={copied ? Check : Copy}
        label={copied ? { en: 'Copied', zh: '已复制' } : label}
        onClick={() => copying.run(copy)}
      />
      <Alert problem={copying.problem.value} />
    </>
  );
}
