// Reading a watched page, and picking a part of one.
import type { PageReading, WatchedPart } from '../../generated/wire.gen.ts';
import { signsOf } from '../content/survey.ts';
import { expose } from '../protocol.ts';
import { linesOf, mainContent } from '../watch/lines.ts';
import { findPart } from '../watch/part.ts';
import { endWithPanel, pick, steerPicker } from '../watch/picker.ts';

const signIn = /^((sign|log) ?in|登录|登入|anmelden|se connecter|iniciar sesión|ログイン)$/i;
const loading = /^(loading|please wait|加载中|正在加载)\W*$/i;

const shown = (selector: string): HTMLElement[] =>
  [...document.querySelectorAll<HTMLElement>(selector)].filter((each) => each.checkVisibility());

function read(part?: WatchedPart): PageReading & { busy: boolean; cached: boolean } {
  const root = part ? findPart(part) : mainContent();
  const lines = root ? linesOf(root, !part) : [];
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return {
    url: location.href,
    status: load?.responseStatus ?? 0,
    lines,
    missing: !root,
    password: shown('input[type=password]').length > 0,
    captcha: signsOf(document).captcha,
    signInLink: shown('a, button').some((each) => signIn.test(each.textContent.trim())),
    at: Date.now(),
    offset: -new Date().getTimezoneOffset(),
    busy: shown('[aria-busy=true]').length > 0 || lines.some((line) => loading.test(line)),
    cached: load?.type === 'navigate' && load.transferSize === 0,
  };
}

const watch = { read, pick, steerPicker, endWithPanel };

export type Watching = typeof watch;

expose('watch', watch);
