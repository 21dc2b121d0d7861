import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useId, useRef } from 'preact/hooks';

interface Props {
  /** Draws the button that opens it, with these attributes. */
  trigger(attributes: { popovertarget: string; style: string }): ComponentChildren;
  /** Where it opens. It is aligned to the trigger's start or end, and kept inside the window. */
  place: 'above start' | 'above end' | 'below end';
  /** Drawn only while it is open. */
  children(close: () => void): ComponentChildren;
}

/** A native popover: Escape and a click outside close it, and focus returns to the trigger. */
export function Popover({ trigger, place, children }: Props): ComponentChildren {
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const open = useSignal(false);
  return (
    <>
      {trigger({ popovertarget: id, style: `anchor-name: --${id}` })}
      <div
        id={id}
        ref={element}
        popover="auto"
        class={`popover ${place}`}
        style={`position-anchor: --${id}`}
        onBeforeToggle={(event) => {
          open.value = event.newState === 'open';
        }}
      >
        {open.value && children(() => element.current?.hidePopover())}
      </div>
    </>
  );
}
