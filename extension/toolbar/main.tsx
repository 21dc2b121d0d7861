// The toolbar and its cards. The worker injects this when the user first needs it in a page.
import type { ToolbarAction } from '../generated/wire.gen.ts';
import { expectMessage } from '../ui/writing.ts';
import { Bar } from './bar.tsx';
import { Card } from './card.tsx';
import { Exchange } from './exchange.ts';
import { once } from './link.ts';
import { look, t } from './look.ts';
import { focused, type Picked, selectedText, selectionBox } from './selection.ts';
import { Surface } from './surface.ts';

const barRoom = 48;
const cardRoom = 300;

let bar: Surface | undefined;

function openCard(action: ToolbarAction, { text, box }: Picked): boolean {
  bar?.close();
  const surface = Surface.open(t({ en: 'Outrigger answer', zh: 'Outrigger 回答' }));
  if (!surface) return false;
  const exchange = new Exchange(action.id, text, () => surface.close());
  surface.closed.addEventListener('abort', () => exchange.end());
  if (action.id !== 'ask') exchange.ask();
  surface.show(<Card surface={surface} action={action} selection={text} exchange={exchange} />, box, cardRoom);
  return true;
}

/** Tab enters the bar, except from a field, where it has work to do. Any other key puts the bar away. */
function followKeys(surface: Surface, event: KeyboardEvent): void {
  if (event.key === 'Tab' && !event.shiftKey && !focused()?.matches(':read-write')) {
    event.preventDefault();
    event.stopImmediatePropagation();
    surface.document.querySelector('button')?.focus();
  } else if (!['Shift', 'Control', 'Alt', 'Meta'].includes(event.key)) {
    surface.close();
  }
}

globalThis.outriggerToolbar ??= {
  showBar(picked, current) {
    look.value = current;
    bar?.close();
    const surface = Surface.open(t({ en: 'Outrigger toolbar', zh: 'Outrigger 工具栏' }));
    if (!surface) return;
    bar = surface;
    void expectMessage();
    const close = (): void => surface.close();
    surface.onPage('mousedown', close);
    surface.onPage('wheel', close);
    surface.onPage('keydown', (event) => followKeys(surface, event));
    surface.show(
      <Bar look={current} onAction={(action) => openCard(action, picked)} onClose={close} />,
      picked.box,
      barRoom,
    );
  },

  async run(id, text, inThisFrame) {
    // Chrome's copy of the selection has lost its line breaks.
    const own = inThisFrame && selectedText();
    const picked = { text: own || text, box: own ? selectionBox() : new DOMRect(0, 80, innerWidth, 0) };
    look.value = (await once({ verb: 'look' })).look;
    const action = look.value?.actions.find((each) => each.id === id);
    return !!action && openCard(action, picked);
  },
};
