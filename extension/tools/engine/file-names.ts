/** A name that stays in the Downloads folder and that every system accepts. */
export function safeName(name: string): string {
  const plain = name.replace(/[\p{C}<>:"/\\|?*~]+/gu, '_');
  return plain.slice(-150).replace(/^[\s._]+|[\s.]+$/g, '') || 'download';
}

export function suggestedName(disposition: string, url: string): string {
  const name =
    /filename\*=utf-8'[^']*'([^;]+)/i.exec(disposition)?.[1] ??
    /filename=(?:"([^"]+)|([^;]+))/i.exec(disposition)?.slice(1).join('') ??
    new URL(url).pathname.split('/').at(-1);
  // Unlike decodeURIComponent, this lets a stray % through.
  return new URLSearchParams(`name=${name?.replace(/[+&]/g, encodeURIComponent)}`).get('name') ?? '';
}
