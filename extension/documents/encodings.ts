// Windows names an encoding by the number of its code page.

const codePages: Record<number, string> = {
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  10000: 'macintosh',
  20127: 'ascii',
  20866: 'koi8-r',
  21866: 'koi8-u',
  50220: 'iso-2022-jp',
  50221: 'iso-2022-jp',
  50222: 'iso-2022-jp',
  51932: 'euc-jp',
  51949: 'euc-kr',
  54936: 'gb18030',
  65001: 'utf-8',
};

export function encodingOf(page = 1252): string {
  if (page > 28_590 && page <= 28_605) return `iso-8859-${page - 28_590}`;
  return codePages[page] ?? `windows-${page === 874 || (page >= 1250 && page <= 1258) ? page : 1252}`;
}
