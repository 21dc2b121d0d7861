import type { ComponentChildren, RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { CopyButton } from '../../ui/copy-button.tsx';
import type { Formula, Listing } from './parts.ts';
import { nearScreen } from './pieces.tsx';

type Marker<Kind> = (text: string, kind: Kind) => Promise<string | undefined>;

const plainLanguages = ['', 'text', 'txt', 'mermaid'];

const markCode: Marker<string> = async (source, language) =>
  plainLanguages.includes(language) ? undefined : (await import('./highlight.ts')).highlight({ language, source });

const markFormula: Marker<boolean> = async (tex, display) => (await import('./typeset.ts')).typeset({ tex, display });

/** Fills an element with `text`, and then with the HTML that a library makes of it. */
function useMarkup<Kind>(mark: Marker<Kind>, text: string, kind: Kind): RefObject<HTMLElement | null> {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    let current = true;
    element.current?.replaceChildren(text);
    void nearScreen(element.current).then(async () => {
      const html = current && (await mark(text, kind));
      if (current && html && element.current) element.current.innerHTML = html;
    });
    return () => {
      current = false;
    };
  }, [mark, text, kind]);
  return element;
}

export function Lines({ language, source }: Listing): ComponentChildren {
  const code = useMarkup(markCode, source, language);
  const numbers = source.split('\n').map((_, index) => index + 1);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what has focus
    <pre tabIndex={0}>
      {numbers.length > 1 && <span class="line-numbers" aria-hidden="true" data-numbers={numbers.join('\n')} />}
      <code ref={code} />
    </pre>
  );
}

export function CodeBlock(listing: Listing): ComponentChildren {
  return (
    <div class="block-card">
      <div class="block-bar">
        <span class="truncate">{listing.language}</span>
        <CopyButton label={{ en: 'Copy the code', zh: '复制代码' }} text={() => listing.source} />
      </div>
      <Lines {...listing} />
    </div>
  );
}

export function Maths({ tex, display }: Formula): ComponentChildren {
  const element = useMarkup(markFormula, tex, display);
  return <span ref={element} class={display ? 'maths display' : 'maths'} tabIndex={display ? 0 : undefined} />;
}
