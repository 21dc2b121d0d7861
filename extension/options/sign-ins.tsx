import { signal, useSignal } from '@preact/signals';
import { KeyRound, Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Phrase, SignInDraft, SignInInfo } from '../generated/wire.gen.ts';
import { Field, TextField } from '../ui/controls.tsx';
import { call, onPush } from '../ui/core.ts';
import { t } from '../ui/i18n.ts';
import { EditorForm } from './parts/editor-form.tsx';
import { type EditorProps, SavedList } from './parts/saved-list.tsx';

const signIns = signal<SignInInfo[]>([]);

async function refresh(): Promise<void> {
  signIns.value = (await call('listSignIns', {})).list;
}

onPush(({ signInsChanged }) => signInsChanged && refresh());

interface InputProps<Value> {
  label: Phrase;
  hint?: Phrase;
  value: Value | undefined;
  onChange(value: Value): void;
}

/** A saved secret never comes back, so the field starts empty. */
function SecretField({
  label,
  hint,
  value,
  onChange,
  saved,
}: InputProps<string> & { saved?: boolean }): ComponentChildren {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <input
          {...control}
          class="input"
          type="password"
          autocomplete="new-password"
          placeholder={saved ? t({ en: 'Saved. Type to replace it.', zh: '已保存，输入即可替换' }) : undefined}
          value={value ?? ''}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      )}
    </Field>
  );
}

function Switch({ label, hint, value, onChange }: InputProps<boolean>): ComponentChildren {
  return (
    <Field inline label={label} hint={hint}>
      {(control) => (
        <input
          {...control}
          type="checkbox"
          class="switch"
          checked={value ?? false}
          onChange={({ currentTarget }) => onChange(currentTarget.checked)}
        />
      )}
    </Field>
  );
}

function SignInEditor({ item, onClose }: EditorProps<SignInInfo>): ComponentChildren {
  const draft = useSignal<SignInDraft>({ info: item });
  const { info, password, totp } = draft.value;
  const edit = (change: Partial<SignInDraft>): void => {
    draft.value = { ...draft.value, ...change };
  };
  const describe = (change: Partial<SignInInfo>): void => edit({ info: { ...info, ...change } });
  const standIn = `{{signin.${info.name.trim() || 'NAME'}.password}}`;
  return (
    <EditorForm
      label={{ en: 'Sign-in', zh: '登录信息' }}
      changed={info !== item || Boolean(password || totp)}
      save={() => call('saveSignIn', draft.value).then(refresh)}
      onClose={onClose}
    >
      <TextField
        label={{ en: 'Name', zh: '名称' }}
        hint={{ en: `One word. A workflow uses it as ${standIn}`, zh: `不含空格。在工作流中写作 ${standIn}` }}
        value={info.name}
        onChange={(name) => describe({ name })}
      />
      <TextField
        label={{ en: 'Site', zh: '网站' }}
        hint={{
          en: 'The address of its sign-in page. It is typed on that site alone, and not on its subdomains.',
          zh: '登录页面的地址。只会在该网站输入，不含其子域名。',
        }}
        placeholder="https://example.com"
        value={info.site}
        onChange={(site) => describe({ site })}
      />
      <TextField label={{ en: 'User name', zh: '用户名' }} value={info.user} onChange={(user) => describe({ user })} />
      <SecretField
        label={{ en: 'Password', zh: '密码' }}
        hint={{
          en: 'It is blanked out of all that a model reads, so a common word makes a poor one.',
          zh: '模型读到的内容中都会隐去它，因此不宜使用常见词语。',
        }}
        saved={Boolean(item.site)}
        value={password}
        onChange={(typed) => edit({ password: typed })}
      />
      {item.hasCode && (
        <Switch
          label={{ en: 'Keep making two-factor codes', zh: '继续生成两步验证码' }}
          value={info.hasCode}
          onChange={(hasCode) => edit({ info: { ...info, hasCode }, totp: '' })}
        />
      )}
      {(info.hasCode || !item.hasCode) && (
        <SecretField
          label={{ en: 'TOTP secret', zh: 'TOTP 密钥' }}
          hint={{
            en: 'Optional, for two-factor codes: the key beside the site’s QR code, or its otpauth:// address.',
            zh: '选填，用于两步验证码：网站二维码旁的密钥，或其 otpauth:// 地址。',
          }}
          saved={item.hasCode}
          value={totp}
          onChange={(typed) => edit({ totp: typed })}
        />
      )}
      <Switch
        label={{ en: 'Let outside agents use it', zh: '允许外部智能体使用' }}
        hint={{
          en: 'They never get its value, but a script of theirs that you approve could read it from the page.',
          zh: '它们不会得到其内容，但经你批准的脚本可以从页面中读出。',
        }}
        value={info.lent}
        onChange={(lent) => describe({ lent })}
      />
    </EditorForm>
  );
}

function detailOf({ site, user, hasCode, lent }: SignInInfo): string {
  return [
    site.replace('https://', ''),
    user,
    hasCode && t({ en: 'two-factor', zh: '两步验证' }),
    lent && t({ en: 'outside agents too', zh: '外部智能体可用' }),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function SignIns(): ComponentChildren {
  useEffect(() => void refresh(), []);
  return (
    <SavedList
      items={signIns.value}
      Editor={SignInEditor}
      summary={(each) => ({ icon: <KeyRound />, detail: detailOf(each) })}
      consequence={() => ({
        en: 'Its password and any secret for one-time codes will be gone, and workflows that use it will stop.',
        zh: '其密码和一次性验证码的密钥将被删除，使用它的工作流将无法运行。',
      })}
      remove={({ id }) => call('deleteSignIn', { id })}
    >
      {(begin) => (
        <div class="button-row">
          <button
            type="button"
            class="button small"
            onClick={() => begin({ id: crypto.randomUUID(), name: '', site: '', user: '' })}
          >
            <Plus />
            {t({ en: 'New sign-in', zh: '新建登录信息' })}
          </button>
        </div>
      )}
    </SavedList>
  );
}
