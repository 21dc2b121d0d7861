import React from 'react';
import { createRoot } from 'react-dom/client';

function Form() {
  const [form, setForm] = React.useState({ name: 'old', size: 'Small', gift: false, day: '', level: '1' });
  const bind = (name, property = 'value') => ({
    [property]: form[name],
    onChange: ({ target }) => setForm({ ...form, [name]: target[property] }),
  });
  return (
    <>
      <label>Name <input {...bind('name')} /></label>
      <label>Size <select {...bind('size')}><option>Small</option><option>Large</option></select></label>
      <label>Gift <input type="checkbox" {...bind('gift', 'checked')} /></label>
      <label>Day <input type="date" {...bind('day')} /></label>
      <label>Level <input type="range" max="10" {...bind('level')} /></label>
      <div onClick={() => log.push(form)}>Save</div>
    </>
  );
}

createRoot(document.getElementById('root')).render(<Form />);
