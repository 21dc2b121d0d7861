import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';

/** Has the browser ask before the page closes, while something typed is not saved. */
export function useLeaveWarning(unsaved: boolean): void {
  useEffect(() => {
    if (!unsaved) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [unsaved]);
}

interface Typed {
  text: string;
  onInput(event: { currentTarget: { value: string } }): void;
  /** Shows the saved text again once `saving` has succeeded, unless the user has typed on. */
  settle(saving: Promise<boolean>): Promise<void>;
}

/** A field's text. What is typed outlives a refusal, and a change made on another page. */
export function useTyped(saved: string): Typed {
  const typed = useSignal<string>();
  useLeaveWarning(typed.value !== undefined && typed.value !== saved);
  return {
    text: typed.value ?? saved,
    onInput({ currentTarget }) {
      typed.value = currentTarget.value;
    },
    async settle(saving) {
      const sent = typed.value;
      if ((await saving) && typed.value === sent) typed.value = undefined;
    },
  };
}
