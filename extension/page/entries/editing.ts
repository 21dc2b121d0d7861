// Changing a part of a text, or writing HTML. It is an entry of its own because its libraries are seldom needed.
import { passageIn, planEdits, selectSpan } from '../passages.ts';
import { expose } from '../protocol.ts';
import { pasteHtml, textOfHtml } from '../rich-html.ts';

const editing = { passageIn, pasteHtml, planEdits, selectSpan, textOfHtml };

export type Editing = typeof editing;

expose('editing', editing);
