import { baseKeymap, toggleMark } from 'prosemirror-commands';
import { keymap } from 'prosemirror-keymap';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';

window.view = new EditorView(document.getElementById('root'), {
  attributes: { 'aria-label': 'Story', style: 'white-space: pre-wrap' },
  state: EditorState.create({
    doc: schema.node('doc', null, [schema.node('paragraph', null, [schema.text('Draft')])]),
    plugins: [keymap({ ...baseKeymap, 'Ctrl-b': toggleMark(schema.marks.strong) })],
  }),
});
