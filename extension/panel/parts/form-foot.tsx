import type { ComponentChildren } from 'preact';
import type { Problem } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import './form-foot.css';

/** The end of a form that may be taller than the panel. Its buttons, and why they failed, stay in view. */
export function FormFoot({ problem, children }: { problem?: Problem; children: ComponentChildren }): ComponentChildren {
  return (
    <div class="form-foot">
      <Alert problem={problem} />
      {children}
    </div>
  );
}
