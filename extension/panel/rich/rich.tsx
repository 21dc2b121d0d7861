import { type ComponentChildren, h } from 'preact';
import { CitationMark } from '../citations/citation.tsx';
import { CodeBlock, Maths } from './code.tsx';
import { Diagram } from './diagram.tsx';
import { formulaOf, listingOf } from './parts.ts';
import { PlainText } from './pieces.tsx';
import { Table } from './table.tsx';
import './rich.css';

export function enrich(node: Node, growing = false): ComponentChildren {
  if (!(node instanceof Element)) return node.textContent;
  if (node.localName === 'cite') return <CitationMark element={node} />;
  const formula = formulaOf(node);
  if (formula) return <Maths {...formula} />;
  if (node.localName === 'pre') {
    if (!node.firstElementChild) return <PlainText text={node.textContent} />;
    const listing = listingOf(node);
    return listing.language === 'mermaid' && !growing ? (
      <Diagram source={listing.source} />
    ) : (
      <CodeBlock {...listing} />
    );
  }
  const attributes = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
  const element = h(node.localName, attributes, rich(node, growing));
  return node instanceof HTMLTableElement ? <Table source={node}>{element}</Table> : element;
}

/** Draws sanitised nodes with their code, tables, maths and diagrams. A diagram waits while its text is `growing`. */
export function rich(parent: ParentNode, growing = false): ComponentChildren[] {
  return [...parent.childNodes].map((node) => enrich(node, growing));
}
