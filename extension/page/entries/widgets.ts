// Answers for the widgets whose objects only the page's own world can reach. It is injected there; bridge.ts is the other half.
import { answerEvent, questionEvent, type Widget } from '../bridge.ts';
import { codeEditor } from '../main/code-editors.ts';
import { datePicker } from '../main/date-pickers.ts';

function answer(event: Event): void {
  // Each of our entries brings a copy of this, and only the first may act.
  event.stopImmediatePropagation();
  const element = event.composedPath()[0] as Element;
  const [name, ...args] = JSON.parse((event as CustomEvent).detail) as [keyof Widget, ...never[]];
  const method = (codeEditor(element) ?? datePicker(element))?.[name] as ((...args: never[]) => unknown) | undefined;
  if (!method) return;
  const result = method(...args);
  const detail = name === 'read' || name === 'isReadOnly' ? result : true;
  dispatchEvent(new CustomEvent(answerEvent, { detail }));
}

addEventListener(questionEvent, answer, true);
