import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectDir } from './paths.ts';

const proseOf = (file: string): string => readFileSync(file, 'utf8').replace(/^ *```[\s\S]*?^ *```/gm, '');

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(file: string): string[] {
  const headings = [...proseOf(file).matchAll(/^#+ (.*)/gm)].map(([, heading = '']) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'));
}

function faultsOf(project: string, page: string): string[] {
  const file = join(project, page);
  const links = proseOf(file)
    .replace(/`[^`\n]*`/g, '')
    .matchAll(/(?:\]\(|src=")(?!\w+:)([^)"#]*)(?:#([^)"]*))?/g);
  return [...links].flatMap(([, path, anchor]) => {
    const target = path ? join(dirname(file), path) : file;
    if (!existsSync(target)) return `${page} links to ${path}, which is not there.`;
    if (anchor && !anchorsOf(target).includes(anchor)) return `${page} links to ${path}#${anchor}: no such heading.`;
    return [];
  });
}

/** A message for each link or picture in a project's top pages and docs/ that leads nowhere. */
export function docLinkFaults(project: string): string[] {
  const manual = readdirSync(join(project, 'docs'), { recursive: true, encoding: 'utf8' });
  return [...readdirSync(project), ...manual.map((name) => join('docs', name))]
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => faultsOf(project, page));
}

/** Reports whether this project's links all lead somewhere, and prints those that do not. */
export function docLinksHold(): boolean {
  const faults = docLinkFaults(projectDir);
  for (const fault of faults) console.error(fault);
  return faults.length === 0;
}
