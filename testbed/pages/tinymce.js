document.querySelector('#editor').value = record;

tinymce.init({ selector: '#editor', license_key: 'gpl', plugins: 'lists link table', height: 560 }).then(([editor]) => {
  window.current = () => editor.getContent();
});
