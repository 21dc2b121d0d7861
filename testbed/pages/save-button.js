document.querySelector('#save').addEventListener('click', async () => {
  await save(current());
  document.querySelector('#status').textContent = 'Changes saved';
});
