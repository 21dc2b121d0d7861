import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { sanitise } from './sanitise.ts';
import './markdown.css';

export { sanitise };

export function Markdown({ html }: { html: string }): ComponentChildren {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => element.current?.replaceChildren(sanitise(html)), [html]);
  return <div class="markdown" ref={element} />;
}
