// flatpickr's field is read-only, and its calendar takes a click for each month. This runs in the page's own world.
import type { Widget } from '../bridge.ts';

interface Flatpickr {
  _input: Element;
  selectedDates: Date[];
  config: { enableTime: boolean; noCalendar: boolean };
  formatDate(date: Date, format: string): string;
  setDate(dates: string[] | Date[], announce: boolean, format?: string): void;
  close(): void;
}

export function datePicker(field: Element): Widget | undefined {
  // The picker belongs to the field, to the hidden one before it or to a wrapper.
  const picker = [field, field.previousElementSibling, field.parentElement]
    .map((each) => (each as { _flatpickr?: Flatpickr } | null)?._flatpickr)
    .find((each) => each?._input === field);
  if (!picker) return undefined;
  const { enableTime, noCalendar } = picker.config;
  const format = [!noCalendar && 'Y-m-d', enableTime && 'H:i'].filter(Boolean).join(' ');
  return {
    read: () => picker.selectedDates.map((date) => picker.formatDate(date, format)).join(', '),
    write(text) {
      const before = picker.selectedDates;
      const dates = text.split(', ').filter(Boolean);
      picker.setDate(dates, false, format);
      // It drops a date that it does not allow, and with it the one that it had.
      const isAllowed = picker.selectedDates.length === dates.length;
      picker.setDate(isAllowed ? picker.selectedDates : before, isAllowed);
      picker.close();
    },
  };
}
