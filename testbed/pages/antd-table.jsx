import { Button, message, Popconfirm, Table, Tag } from 'antd';
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Invoices() {
  const [invoices, setInvoices] = useState(record);
  const [selected, setSelected] = useState([]);
  const [messages, messageHolder] = message.useMessage();
  useEffect(() => {
    window.current = () => invoices;
    window.unsaved = () => ({ selected });
  }, [invoices, selected]);

  async function store(next, notice) {
    await save(next);
    setInvoices(next);
    setSelected([]);
    messages.success(notice);
  }
  const markPaid = () =>
    store(
      invoices.map((invoice) => (selected.includes(invoice.number) ? { ...invoice, status: 'Paid' } : invoice)),
      `${selected.length} invoices marked as paid`,
    );
  const remove = (number) =>
    store(
      invoices.filter((invoice) => invoice.number !== number),
      'Invoice deleted',
    );

  const columns = [
    { title: 'Number', dataIndex: 'number' },
    { title: 'Client', dataIndex: 'client' },
    { title: 'Amount', dataIndex: 'amount', sorter: (a, b) => a.amount - b.amount },
    {
      title: 'Status',
      dataIndex: 'status',
      filters: ['Draft', 'Sent', 'Overdue', 'Paid'].map((value) => ({ text: value, value })),
      onFilter: (value, { status }) => status === value,
      render: (status) => <Tag>{status}</Tag>,
    },
    {
      title: 'Action',
      render: (_, { number }) => (
        <Popconfirm title="Sure to delete?" onConfirm={() => remove(number)}>
          <Button type="link">Delete</Button>
        </Popconfirm>
      ),
    },
  ];

  return (
    <>
      {messageHolder}
      <Button type="primary" disabled={!selected.length} onClick={markPaid}>
        Mark as paid
      </Button>
      <Table
        rowKey="number"
        size="middle"
        columns={columns}
        dataSource={invoices}
        rowSelection={{ selectedRowKeys: selected, onChange: setSelected }}
      />
    </>
  );
}

createRoot(document.querySelector('#root')).render(<Invoices />);
