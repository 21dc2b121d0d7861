async function store(message) {
  await save(record);
  document.querySelector('#status').textContent = message;
}

const grid = agGrid.createGrid(document.querySelector('#grid'), {
  rowData: record,
  getRowId: ({ data }) => data.order,
  columnDefs: [
    { field: 'order' },
    { field: 'customer', editable: true },
    { field: 'country' },
    { field: 'quantity', editable: true },
    { field: 'total' },
    {
      field: 'status',
      editable: true,
      cellEditor: 'agSelectCellEditor',
      cellEditorParams: { values: ['Open', 'Paid', 'Shipped', 'Disputed'] },
    },
  ],
  defaultColDef: { flex: 1, filter: true },
  rowSelection: { mode: 'multiRow' },
  onCellValueChanged: ({ data }) => store(`Saved ${data.order}`),
});

document.querySelector('#filter').addEventListener('input', ({ target }) => {
  grid.setGridOption('quickFilterText', target.value);
});

document.querySelector('#ship').addEventListener('click', () => {
  const orders = grid.getSelectedRows();
  for (const order of orders) order.status = 'Shipped';
  grid.applyTransaction({ update: orders });
  store(`${orders.length} orders shipped`);
});

window.current = () => record;
window.unsaved = () => ({ selected: grid.getSelectedRows().map(({ order }) => order) });
