const quill = new Quill('#editor', { theme: 'snow' });
quill.setContents(quill.clipboard.convert({ html: record }));

// Quill writes every space as a no-break space.
window.current = () => quill.getSemanticHTML().replaceAll('&nbsp;', ' ');
