import type { ComponentChildren } from 'preact';
import type { MCPServer } from '../../generated/wire.gen.ts';
import { TextField } from '../../ui/controls.tsx';
import { Fold } from '../../ui/fold.tsx';
import { t } from '../../ui/i18n.ts';

type OAuthClient = Pick<MCPServer, 'clientId' | 'clientSecret' | 'scopes'>;

interface Props {
  /** The daemon's, to which the browser comes back. */
  address: string;
  client: OAuthClient;
  onChange(change: OAuthClient): void;
}

/** For a sign-in service that does not register clients by itself. */
export function ClientFields({ address, client, onChange }: Props): ComponentChildren {
  const { clientId = '', clientSecret = '', scopes = '' } = client;
  const redirect = `http://${address}/oauth/callback`;
  return (
    <Fold summary={t({ en: 'Sign-in (OAuth)', zh: '登录（OAuth）' })} startOpen={clientId + scopes !== ''}>
      <div class="mcp-client">
        <TextField
          label={{ en: 'Client ID', zh: '客户端 ID' }}
          hint={{
            en: `Only if the service has you register a client. Its redirect address is ${redirect}`,
            zh: `仅当服务要求你注册客户端时填写。重定向地址为 ${redirect}`,
          }}
          value={clientId}
          onChange={(text) => onChange({ clientId: text })}
        />
        <TextField
          secret
          label={{ en: 'Client secret', zh: '客户端密钥' }}
          value={clientSecret}
          onChange={(text) => onChange({ clientSecret: text })}
        />
        <TextField
          label={{ en: 'Scopes', zh: '权限范围' }}
          hint={{ en: 'Optional. By default, those that the server asks for.', zh: '选填，默认为服务器所要求的范围。' }}
          value={scopes}
          onChange={(text) => onChange({ scopes: text })}
        />
      </div>
    </Fold>
  );
}
