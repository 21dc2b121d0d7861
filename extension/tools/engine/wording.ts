export function sentences(...parts: Array<string | false | 0 | undefined>): string {
  return parts.filter(Boolean).join(' ');
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}
