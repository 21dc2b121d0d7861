// Only the page's own world can see how the user answers a dialog. teach/listen.ts is the other half.
import { dialogEvent } from '../teach/dialog-event.ts';

const wrapped = Symbol.for(dialogEvent);

if (!(wrapped in window)) {
  Object.defineProperty(window, wrapped, {});
  for (const name of ['alert', 'confirm', 'prompt'] as const) {
    const ask = new Proxy(window[name], {
      apply(open, _, args) {
        const answer: unknown = Reflect.apply(open, window, args);
        const text = typeof answer === 'string' ? answer : undefined;
        const detail = JSON.stringify({ accepted: answer !== false && answer !== null, text });
        dispatchEvent(new CustomEvent(dialogEvent, { detail }));
        return answer;
      },
    });
    Object.assign(window, { [name]: ask });
  }
}
