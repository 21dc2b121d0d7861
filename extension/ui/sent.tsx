import { Download } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Phrase } from '../generated/wire.gen.ts';
import { deleteFile, getFile } from '../storage/files.ts';
import { Alert } from './alert.tsx';
import { call } from './core.ts';
import { download } from './download.ts';
import { Fold } from './fold.tsx';
import { formatBytes } from './format.ts';
import { t } from './i18n.ts';
import { withoutPasswords } from './passwords.ts';
import { useTask } from './task.ts';
import './sent.css';

const label: Phrase = { en: 'What was sent', zh: '实际发送的内容' };
/** Only the end of a longer request is drawn. */
const maxShown = 400_000;

async function read(sent: string): Promise<string> {
  const { id } = await call('readSent', { sent });
  const text = await (await getFile(id))?.text();
  await deleteFile(id);
  return text ?? '';
}

/** The body with its JSON indented and its images cut short. */
function legible(body: string): string {
  const short = (_: string, value: unknown): unknown =>
    typeof value === 'string' && value.length > 2000 && /^(data:[\w/]+;base64,)?[\w+/=]+$/.test(value)
      ? `${value.slice(0, 40)}… (${formatBytes(value.length)})`
      : value;
  try {
    return JSON.stringify(JSON.parse(body), short, 1);
  } catch {
    return body; // an outside agent is sent plain text
  }
}

/** The latest messages come last. */
function showEnd(box: HTMLElement | null): void {
  box?.scrollTo(0, box.scrollHeight);
}

async function save(sent: string, body: string): Promise<void> {
  const [chat = ''] = sent.split('/');
  download(new Blob(await withoutPasswords(chat, [body])), 'outrigger-request.txt');
}

function Body({ sent, body }: { sent: string; body: string }): ComponentChildren {
  const saving = useTask();
  const text = useMemo(() => legible(body), [body]);
  const parts = (text.length > maxShown ? `…${text.slice(-maxShown)}` : text).split(/(\[[A-Z]+_[a-z]{8}\])/);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus */}
      <pre ref={showEnd} tabIndex={0}>
        {parts.map((part, index) => (index % 2 ? <mark key={part + String(index)}>{part}</mark> : part))}
      </pre>
      <button type="button" class="button small" onClick={() => saving.run(() => save(sent, body))}>
        <Download />
        {t({ en: 'Save, less typed passwords', zh: '保存（不含输入过的密码）' })}
      </button>
      <Alert problem={saving.problem.value} />
    </>
  );
}

function Loaded({ sent }: { sent: string }): ComponentChildren {
  const reading = useTask<string>(sent);
  useEffect(() => void reading.run(() => read(sent)), [reading, sent]);
  const body = reading.result.value;
  return body === undefined ? <Alert problem={reading.problem.value} /> : <Body sent={sent} body={body} />;
}

/** A request's body as it left the browser. */
export function Sent({ sent }: { sent: string }): ComponentChildren {
  return (
    <Fold class="sent" summary={t(label)}>
      <Loaded sent={sent} />
    </Fold>
  );
}
