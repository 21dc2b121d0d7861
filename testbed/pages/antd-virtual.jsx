import { Table } from 'antd';
import { createRoot } from 'react-dom/client';

// The page that loads this gives `names`, `rows` and any other `props`.
const columns = names.map((name, x) => ({ title: name, dataIndex: name, width: 150, fixed: x ? undefined : 'left' }));

createRoot(document.querySelector('#grid')).render(
  <Table
    virtual
    rowKey="c0"
    columns={columns}
    dataSource={rows}
    pagination={false}
    scroll={{ x: 1200, y: 400 }}
    {...props}
  />,
);
