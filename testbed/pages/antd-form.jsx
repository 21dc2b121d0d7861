import { Button, Checkbox, DatePicker, Form, Input, InputNumber, message, Radio, Select, Switch } from 'antd';
import dayjs from 'dayjs';
import { useEffect } from 'react';
import { createRoot } from 'react-dom/client';

const options = (...values) => values.map((value) => ({ value, label: value }));
const toRecord = (values) => ({ ...values, start: values.start?.format('YYYY-MM-DD') ?? '' });

function Employee() {
  const [form] = Form.useForm();
  const [messages, messageHolder] = message.useMessage();
  useEffect(() => {
    window.current = () => toRecord(form.getFieldsValue());
  }, [form]);

  async function submit(values) {
    await save(toRecord(values));
    messages.success('Employee added');
  }

  return (
    <Form
      form={form}
      name="employee"
      labelCol={{ span: 6 }}
      style={{ maxWidth: 640 }}
      initialValues={{ ...record, start: record.start ? dayjs(record.start) : null }}
      onFinish={submit}
    >
      {messageHolder}
      <Form.Item label="Full name" name="name" rules={[{ required: true }]}>
        <Input />
      </Form.Item>
      <Form.Item label="Email" name="email" rules={[{ type: 'email' }]}>
        <Input />
      </Form.Item>
      <Form.Item label="Department" name="department">
        <Select options={options('Design', 'Engineering', 'Finance', 'Legal', 'Support')} />
      </Form.Item>
      <Form.Item label="Skills" name="skills">
        <Select mode="multiple" options={options('Go', 'Python', 'Rust', 'SQL', 'TypeScript')} />
      </Form.Item>
      <Form.Item label="Start date" name="start">
        <DatePicker />
      </Form.Item>
      <Form.Item label="Contract" name="contract">
        <Radio.Group options={options('Full time', 'Part time', 'Freelance')} />
      </Form.Item>
      <Form.Item label="Holiday days" name="days">
        <InputNumber min={0} />
      </Form.Item>
      <Form.Item label="Remote" name="remote">
        <Switch />
      </Form.Item>
      <Form.Item label={null} name="laptop" valuePropName="checked">
        <Checkbox>Needs a laptop</Checkbox>
      </Form.Item>
      <Form.Item label="About" name="about">
        <Input.TextArea rows={3} />
      </Form.Item>
      <Form.Item label={null}>
        <Button type="primary" htmlType="submit">
          Submit
        </Button>
      </Form.Item>
    </Form>
  );
}

createRoot(document.querySelector('#root')).render(<Employee />);
