// A code editor draws only the lines in view, and indents what is typed, so its text goes in and out through its own object.
import { askWidget } from '../bridge.ts';
import { lineage } from './tree.ts';

const rootClass = /(^|\s)(monaco-editor|ace_editor|CodeMirror|cm-editor)(\s|$)/;

export function isCodeEditor(element: Element): boolean {
  const classes = element.getAttribute('class');
  // Monaco gives the class to its pop-ups too.
  return classes !== null && rootClass.test(classes) && element.querySelector('textarea,[role=textbox]') !== null;
}

export function codeEditorAround(element: Element | null): Element | undefined {
  return lineage(element).find(isCodeEditor);
}

/** The whole text of the code editor whose root this is. */
export function editorOf(element: Element, mayDisturb = true): { root: Element; text: string } | undefined {
  const text = isCodeEditor(element) && askWidget(element, 'read', mayDisturb);
  return typeof text === 'string' ? { root: element, text } : undefined;
}
