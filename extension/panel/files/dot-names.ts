// By every route, Chrome drops the dot that starts a download's name. Inside a ZIP the name stays whole.
import type { Phrase } from '../../generated/wire.gen.ts';

export const losesDot = (name: string): boolean => name.startsWith('.');

export const zipName = (name: string): string => `${name.replace(/^\.+/, '') || 'file'}.zip`;

/** What to tell of a file that went in a ZIP. */
export function zipNote(name: string): Phrase | undefined {
  if (!losesDot(name)) return undefined;
  return {
    en: `Chrome drops the dot from a name like “${name}”, so the file was saved inside “${zipName(name)}”.`,
    zh: `Chrome 会去掉“${name}”这类名称开头的点，因此文件已保存在“${zipName(name)}”中。`,
  };
}
