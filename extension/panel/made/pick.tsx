import type { ComponentChildren } from 'preact';

interface Props {
  label: string;
  options: Array<[value: number, name: string]>;
  value: number;
  onChange(value: number): void;
}

/** A choice of one sheet or column. */
export function Pick({ label, options, value, onChange }: Props): ComponentChildren {
  return (
    <label class="made-pick">
      <span>{label}</span>
      <select class="input" value={value} onChange={({ currentTarget }) => onChange(Number(currentTarget.value))}>
        {options.map(([each, name]) => (
          <option key={each} value={each}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
