import type { Problem } from '../generated/wire.gen.ts';
import { asProblem, ProblemError } from '../ui/problem.ts';

const problem =
  (code: string, en: string, zh: string) =>
  (cause?: unknown): ProblemError =>
    new ProblemError({ code, message: { en, zh }, detail: cause === undefined ? undefined : String(cause) });

/** For a message that says all there is to do. What a decoder or the browser threw goes only to the console. */
const plainProblem =
  (code: string, en: string, zh: string) =>
  (cause?: unknown): ProblemError => {
    if (cause !== undefined) console.warn(en, cause);
    return problem(code, en, zh)();
  };

export const foreign = problem(
  'not_a_backup',
  'This is not a backup of Outrigger, so nothing was changed. Choose a file named outrigger-backup-….zip. Exported chats and settings are imported in Settings.',
  '这不是 Outrigger 的备份，数据未被更改。请选择名为 outrigger-backup-….zip 的文件。导出的对话和设置请在设置页导入。',
);
export const damaged = plainProblem(
  'damaged_backup',
  'This backup is damaged or cut short, so nothing was changed. Copy the file again, or use another backup.',
  '此备份已损坏或不完整，数据未被更改。请重新复制该文件，或使用其他备份。',
);
export const newer = problem(
  'newer_format',
  'A newer version of Outrigger wrote this backup, so nothing was changed. Update the extension, then try again.',
  '此备份由更新版本的 Outrigger 生成，数据未被更改。请更新扩展后重试。',
);
export const wrongPassphrase = problem(
  'wrong_passphrase',
  'That passphrase does not open this backup. Check it, and try again.',
  '该口令无法打开此备份，请检查后重试。',
);
export const tooLarge = problem(
  'too_large',
  'A backup can be 64 GB, and its list of contents 64 MB. Delete some chats or files, then back up again.',
  '备份最大 64 GB，其内容清单最大 64 MB。请删除部分对话或文件后重新备份。',
);
export const noRoom = plainProblem(
  'storage',
  'The disk has too little room, so nothing was changed. Free twice the backup’s size, then try again.',
  '磁盘空间不足，数据未被更改。请释放备份大小两倍的空间后重试。',
);
export const busy = problem(
  'busy',
  'Another backup or restore is under way. Try again when it has finished.',
  '另一项备份或恢复正在进行，请在其完成后重试。',
);
export const stillTyping = problem(
  'busy',
  'A task keeps typing passwords. Let it finish, or use a passphrase.',
  '有任务正在不断输入密码。请等它完成，或使用口令。',
);
export const unfinished = problem(
  'restore_unfinished',
  'The restore could not be finished, and Outrigger waits for it. Free some disk space, then restart the browser: it will go on by itself.',
  '恢复未能完成，Outrigger 将等待其完成。请释放磁盘空间后重启浏览器，恢复会自动继续。',
);

export function explain(error: unknown): Problem {
  return asProblem(error instanceof DOMException && error.name === 'QuotaExceededError' ? noRoom(error) : error);
}
