import { click, open, option, type SetValue, type Step, type } from '../tasks/steps.ts';

/** The clicks and keys with which a person sets a widget. */
export function byHand({ widget, target, value, byHand: own }: SetValue): Step[][] {
  if (own) return [own];
  const usual: Partial<Record<SetValue['widget'], Step[]>> = {
    toggle: [click(target)],
    dropdown: [open(target), click(option(value))],
    search: [open(target), { ...type(undefined, value), opens: true }, click(option(value))],
    date: [type(target, value, 'Tab')],
  };
  return usual[widget] ? [usual[widget]] : [];
}
