import type { ComponentChildren } from 'preact';
import type { Parameter, Phrase } from '../../generated/wire.gen.ts';
import { Field } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';

const secretHint: Phrase = { en: 'Used for this run, and never stored.', zh: '仅用于本次运行，不会被保存。' };

function Control({ parameter, ...control }: { parameter: Parameter; id: string }): ComponentChildren {
  const { name, type, choices, required, secret, example } = parameter;
  const given = parameter.default ?? '';
  const shared = { ...control, name, required, class: 'input', defaultValue: given, placeholder: example };
  if (secret) return <input {...shared} type="password" autocomplete="off" />;
  if (type === 'boolean')
    return <input {...control} name={name} type="checkbox" class="switch" defaultChecked={given === 'true'} />;
  if (choices) {
    return (
      <select {...control} name={name} required={required} class="input">
        {(given ? choices : ['', ...choices]).map((choice) => (
          <option key={choice} selected={choice === given}>
            {choice}
          </option>
        ))}
      </select>
    );
  }
  if (type === 'number' || type === 'integer') return <input {...shared} inputMode="decimal" autocomplete="off" />;
  return <textarea {...shared} rows={1} />;
}

/** A field for each parameter. `valuesIn` reads them from the form that holds them. */
export function ParameterFields({ parameters }: { parameters: Parameter[] }): ComponentChildren {
  return parameters.map((parameter) => {
    const { name, type, description, secret } = parameter;
    const hint = description ? { en: description, zh: description } : secret ? secretHint : undefined;
    return (
      <Field key={name} label={{ en: name, zh: name }} hint={hint} inline={type === 'boolean'}>
        {(control) => <Control {...control} parameter={parameter} />}
      </Field>
    );
  });
}

/** The same among a form's own fields, where a parameter called "name" or "time" would pass for one of those. */
export function ParameterGroup({ parameters }: { parameters: Parameter[] }): ComponentChildren {
  if (parameters.length === 0) return null;
  return (
    <fieldset class="workflow-form parameter-group">
      <legend>{t({ en: 'Values for the workflow', zh: '工作流的取值' })}</legend>
      <ParameterFields parameters={parameters} />
    </fieldset>
  );
}

export function valuesIn(form: HTMLFormElement, parameters: Parameter[]): Record<string, string> {
  const data = new FormData(form);
  return Object.fromEntries(
    parameters.map(({ name, type }) => [name, String(type === 'boolean' ? data.has(name) : (data.get(name) ?? ''))]),
  );
}
