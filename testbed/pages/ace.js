const editor = ace.edit('editor', { value: record, mode: 'ace/mode/python' });

window.current = () => editor.getValue();
