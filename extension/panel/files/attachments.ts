import type { StoredFile } from '../../generated/wire.gen.ts';
import { getFile } from '../../storage/files.ts';
import { asProblem, ProblemError } from '../../ui/problem.ts';
import { daemonFiles } from './daemon-files.ts';
import { activeDaemon } from './files.ts';

/** The message waits for its copies, so a daemon that hangs must not hold it for long. */
const saveMillis = 20_000;

/**
 * Saves copies in the active agentd's workspace, and notes each path on its file, so that a second try at sending makes
 * no more. It returns a failure, since the message goes all the same.
 */
export async function saveAttachments(attachments: StoredFile[]): Promise<ProblemError | undefined> {
  const daemon = activeDaemon.value;
  if (!daemon) return undefined;
  const signal = AbortSignal.timeout(saveMillis);
  const unsaved = (): StoredFile[] => attachments.filter(({ savedAs }) => !savedAs);
  try {
    for (const file of unsaved()) {
      const blob = await getFile(file.id);
      if (blob) file.savedAs = await daemonFiles(daemon).upload(`attachments/${file.name}`, blob, signal);
    }
    return undefined;
  } catch (error) {
    const { code, message } = asProblem(error);
    const names = unsaved().map(({ name }) => name);
    return new ProblemError({
      code,
      message: {
        en: `Sent, but not saved to the workspace: ${names.join(', ')}. ${message.en}`,
        zh: `已发送，但未保存到工作区：${names.join('、')}。${message.zh}`,
      },
    });
  }
}
