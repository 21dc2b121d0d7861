// A widget's own object lives in the page's world, and events are the only way there. entries/widgets.ts is the other half.

export const questionEvent = 'outrigger-widget-question';
export const answerEvent = 'outrigger-widget-answer';

/** What the page's world can do with a widget. Offsets count the characters of `read`. */
export interface Widget {
  /** With `mayDisturb`, it may move the selection and put it back. */
  read(mayDisturb?: boolean): string | undefined;
  write(text: string): void;
  isReadOnly?(): boolean;
  /** Replaces the selection. */
  insert?(text: string): void;
  select?(start: number, end: number): void;
}

/** Calls the widget that an element is. The page answers, so the result is its word, and undefined if it gives none. */
export function askWidget<Name extends keyof Widget>(
  element: Element,
  name: Name,
  ...args: Parameters<NonNullable<Widget[Name]>>
): string | boolean | undefined {
  let answer: unknown;
  const hear = (event: Event): void => {
    answer = (event as CustomEvent).detail;
  };
  addEventListener(answerEvent, hear);
  element.dispatchEvent(new CustomEvent(questionEvent, { composed: true, detail: JSON.stringify([name, ...args]) }));
  removeEventListener(answerEvent, hear);
  return typeof answer === 'string' || typeof answer === 'boolean' ? answer : undefined;
}
