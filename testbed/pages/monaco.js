require.config({ paths: { vs: '/lib/monaco-editor/min/vs' } });
require(['vs/editor/editor.main'], () => {
  const editor = monaco.editor.create(document.querySelector('#editor'), { value: record, language: 'yaml' });
  window.current = () => editor.getValue();
});
