import { javascript } from '@codemirror/lang-javascript';
import { basicSetup, EditorView } from 'codemirror';

const view = new EditorView({
  doc: record,
  extensions: [basicSetup, javascript()],
  parent: document.querySelector('#editor'),
});

window.current = () => view.state.doc.toString();
