const form = document.querySelector('form');
const pickers = [
  flatpickr(form.arrival, {}),
  flatpickr(form.stay, { mode: 'range' }),
  flatpickr(form.pickup, { enableTime: true, dateFormat: 'Y-m-d H:i', time_24hr: true }),
];
// The calendars open on the same month whatever the day is, so that a task takes the same clicks.
for (const picker of pickers) picker.jumpToDate('2031-03-01');

const chosen = (picker) =>
  picker.selectedDates.map((day) => picker.formatDate(day, picker.config.dateFormat)).join(' to ');

window.current = () => {
  const [arrival, stay, pickup] = pickers.map(chosen);
  return { guest: form.guest.value, arrival, stay, pickup };
};

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  await save(current());
  document.querySelector('#status').textContent = 'Booking received';
});
