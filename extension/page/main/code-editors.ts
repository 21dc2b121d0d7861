// Monaco, Ace and CodeMirror 5 and 6 behind one interface. This runs in the page's own world.
import type { Widget } from '../bridge.ts';

// biome-ignore lint/suspicious/noExplicitAny: these are the page's objects, of whatever version it ships
type Foreign = any;

interface Editor {
  read(): string;
  isReadOnly(): boolean;
  replace(start: number, end: number, text: string): void;
  selection(): [number, number];
  select(start: number, end: number): void;
}

/** Changes only the part that differs, which keeps the rest's marks and folds. */
function asWidget(editor: Editor): Widget {
  const replace = (start: number, end: number, text: string): void => {
    const rest = editor.read().length - end;
    editor.replace(start, end, text);
    const caret = editor.read().length - rest;
    editor.select(caret, caret);
  };
  return {
    ...editor,
    insert: (text) => replace(Math.min(...editor.selection()), Math.max(...editor.selection()), text),
    write(text) {
      const old = editor.read();
      let [start, tail] = [0, 0];
      const shorter = Math.min(old.length, text.length);
      while (start < shorter && old[start] === text[start]) start++;
      // Whole lines, so that no edit parts the halves of a character or of a line end.
      start = start && old.lastIndexOf('\n', start - 1) + 1;
      while (tail < shorter - start && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
      while (tail && old.at(-1 - tail) !== '\n') tail--;
      if (tail && text.at(-1 - tail) !== '\n') tail = 0;
      replace(start, old.length - tail, text.slice(start, text.length - tail));
    },
  };
}

function ace(editor: Foreign): Editor {
  const { doc } = editor.session;
  const range = (start: number, end: number): object => ({
    start: doc.indexToPosition(start),
    end: doc.indexToPosition(end),
  });
  return {
    read: () => editor.getValue(),
    isReadOnly: () => editor.getReadOnly(),
    replace: (start, end, text) => editor.session.replace(range(start, end), text),
    selection: () => [
      doc.positionToIndex(editor.getSelectionRange().start),
      doc.positionToIndex(editor.getSelectionRange().end),
    ],
    select: (start, end) => editor.selection.setRange(range(start, end)),
  };
}

function codeMirror5(editor: Foreign): Editor {
  const at = (offset: number): object => editor.posFromIndex(offset);
  return {
    read: () => editor.getValue(),
    isReadOnly: () => editor.isReadOnly(),
    replace: (start, end, text) => editor.replaceRange(text, at(start), at(end), '+input'),
    selection: () => [editor.indexFromPos(editor.getCursor('from')), editor.indexFromPos(editor.getCursor('to'))],
    select: (start, end) => editor.setSelection(at(start), at(end)),
  };
}

function codeMirror6(view: Foreign): Editor {
  return {
    read: () => view.state.doc.toString(),
    isReadOnly: () => view.state.readOnly || !view.contentDOM.isContentEditable,
    replace: (from, to, insert) => view.dispatch({ changes: { from, to, insert }, userEvent: 'input' }),
    selection: () => [view.state.selection.main.from, view.state.selection.main.to],
    select: (anchor, head) => view.dispatch({ selection: { anchor, head } }),
  };
}

function monaco(editor: Foreign): Editor {
  const model = editor.getModel();
  const range = (start: number, end: number): object => {
    const [from, to] = [model.getPositionAt(start), model.getPositionAt(end)];
    return {
      startLineNumber: from.lineNumber,
      startColumn: from.column,
      endLineNumber: to.lineNumber,
      endColumn: to.column,
    };
  };
  return {
    read: () => model.getValue(),
    isReadOnly: () => Boolean(editor.getRawOptions().readOnly),
    replace(start, end, text) {
      editor.pushUndoStop();
      editor.executeEdits('', [{ range: range(start, end), text }]);
    },
    selection: () => [
      model.getOffsetAt(editor.getSelection().getStartPosition()),
      model.getOffsetAt(editor.getSelection().getEndPosition()),
    ],
    select: (start, end) => editor.setSelection(range(start, end)),
  };
}

/** Monaco's element does not lead to its object, but the library's global or one of the page's often does. */
function findMonaco(root: Element): Foreign {
  const globals = Object.values(Object.getOwnPropertyDescriptors(window)).map(({ value }) => value);
  const candidates = [...((window as Foreign).monaco?.editor?.getEditors?.() ?? []), ...globals.flat()];
  // A global can be a frame of another site, which throws when it is read.
  const isObject = (each: unknown): boolean => each instanceof Object;
  return candidates.filter(isObject).find((each) => each.executeEdits && each.getDomNode?.() === root);
}

/** A bundled Monaco that nothing leads to still copies and pastes exactly. These events never touch the real clipboard. */
function byClipboardEvents(root: Element): Widget {
  const input = root.querySelector<HTMLElement>('.native-edit-context,textarea.inputarea') as HTMLElement;
  const init = { bubbles: true, cancelable: true };
  const shortcut = (key: string): boolean => {
    const modifier = navigator.platform.startsWith('Mac') ? 'metaKey' : 'ctrlKey';
    return input.dispatchEvent(
      new KeyboardEvent('keydown', { ...init, key, keyCode: key.charCodeAt(0), [modifier]: true }),
    );
  };
  const insert = (text: string): void => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    input.dispatchEvent(new ClipboardEvent('paste', { ...init, clipboardData }));
  };
  return {
    insert,
    read(mayDisturb) {
      if (!mayDisturb) return undefined;
      const clipboardData = new DataTransfer();
      const focused = document.activeElement as HTMLElement | null;
      input.focus({ preventScroll: true });
      // Selecting all, and then undoing the move of the cursor.
      if (shortcut('A')) return undefined;
      input.dispatchEvent(new ClipboardEvent('copy', { ...init, clipboardData }));
      shortcut('U');
      if (focused !== input) input.blur();
      focused?.focus({ preventScroll: true });
      const isEmpty =
        root.querySelectorAll('.view-line').length === 1 && !root.querySelector('.view-line')?.textContent;
      return isEmpty ? '' : clipboardData.getData('text/plain') || undefined;
    },
    write(text) {
      input.focus();
      shortcut('A');
      if (text) insert(text);
      else input.dispatchEvent(new KeyboardEvent('keydown', { ...init, key: 'Backspace', keyCode: 8 }));
    },
  };
}

export function codeEditor(root: Foreign): Widget | undefined {
  if (root.env?.editor) return asWidget(ace(root.env.editor));
  if (root.CodeMirror) return asWidget(codeMirror5(root.CodeMirror));
  if (root.matches('.cm-editor')) {
    const content = root.querySelector('.cm-content');
    const view = content?.cmTile?.view ?? content?.cmView?.view;
    return view && asWidget(codeMirror6(view));
  }
  if (!root.matches('.monaco-editor')) return undefined;
  const editor = findMonaco(root);
  return editor ? asWidget(monaco(editor)) : byClipboardEvents(root);
}
