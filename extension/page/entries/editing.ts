// Changing a part of a text, or writing HTML. It is an entry of its own because its libraries are seldom needed.
import { passageIn, planEdits, selectSpan } from '../input/passages.ts';
import { pasteHtml, textOfHtml } from '../input/rich-html.ts';
import { expose } from '../protocol.ts';

const editing = { passageIn, pasteHtml, planEdits, selectSpan, textOfHtml };

export type Editing = typeof editing;

expose('editing', editing);
