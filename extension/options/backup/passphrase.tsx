import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { type BackupKey, newKey } from '../../backup/cipher.ts';
import type { Phrase } from '../../generated/wire.gen.ts';
import { TextField } from '../../ui/controls.tsx';

interface Passphrase {
  fields: ComponentChildren;
  /** Rejects a passphrase that is too short, or was not typed the same twice. */
  key(): Promise<BackupKey | undefined>;
}

export function usePassphrase(label: Phrase): Passphrase {
  const [first, again] = [useSignal(''), useSignal('')];
  const fields = (
    <>
      <TextField
        secret
        label={label}
        hint={{
          en: 'With one, the file is encrypted and holds your API keys and sign-ins. It cannot be opened without it. With none, they and typed passwords are left out.',
          zh: '设置口令后，文件会被加密并包含 API 密钥和登录信息，没有口令将无法打开。不设口令时，这些内容和输入过的密码都不会写入。',
        }}
        value={first.value}
        onChange={(text) => {
          first.value = text;
          if (!text) again.value = '';
        }}
      />
      {first.value && (
        <TextField
          secret
          label={{ en: 'Type it again', zh: '再输入一次' }}
          value={again.value}
          onChange={(text) => {
            again.value = text;
          }}
        />
      )}
    </>
  );
  return { fields, key: () => newKey(first.value, again.value) };
}
