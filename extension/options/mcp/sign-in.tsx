import type { ComponentChildren } from 'preact';
import type { MCPServer, MCPSignIn } from '../../generated/wire.gen.ts';
import { Alert } from '../../ui/alert.tsx';
import { onceConfirmed } from '../../ui/controls.tsx';
import { t } from '../../ui/i18n.ts';
import { useTask } from '../../ui/task.ts';
import type { ServerList } from './server-list.ts';

interface Props {
  list: ServerList;
  server: MCPServer;
  signIn?: MCPSignIn;
}

/** The user's sign-in to a remote server. It stays mounted with none, to say so if signing out went wrong. */
export function SignIn({ list, server: { id, name }, signIn }: Props): ComponentChildren {
  const task = useTask();
  const { held, wanted, waiting, problem } = signIn ?? {};
  const once = (work: () => Promise<void>) => (): void => {
    if (!task.busy.value) void task.run(work);
  };
  const state = waiting
    ? { en: 'Finish signing in, in the tab that opened.', zh: '请在打开的标签页中完成登录。' }
    : held && !wanted
      ? { en: 'Signed in', zh: '已登录' }
      : undefined;
  return (
    <>
      <Alert problem={task.problem.value ?? problem} />
      {signIn && (
        <div class="mcp-state">
          <p class="hint" role="status">
            {state && t(state)}
          </p>
          {(wanted || !held) && (
            <button
              type="button"
              class="button small primary"
              aria-description={name}
              aria-busy={task.busy.value}
              onClick={once(() => list.signIn(id))}
            >
              {t({ en: 'Sign in', zh: '登录' })}
            </button>
          )}
          {held && (
            <button
              type="button"
              class="button small"
              aria-description={name}
              onClick={onceConfirmed(
                {
                  en: `Sign out of ${name}? Its tools stop working until you sign in again.`,
                  zh: `退出 ${name} 的登录？再次登录前，其工具将无法使用。`,
                },
                once(() => list.change('signOutMcpServer', { id })),
              )}
            >
              {t({ en: 'Sign out', zh: '退出登录' })}
            </button>
          )}
        </div>
      )}
    </>
  );
}
