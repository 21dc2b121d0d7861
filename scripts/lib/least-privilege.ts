// The manifest of a build that may reach only some hosts. The core reads what is left of it, and offers no more.

const leftOut = ['bookmarks', 'browsingData', 'clipboardRead', 'cookies', 'debugger', 'history'];

export interface Reach {
  hosts: string[];
  /** The match pattern of the model server. */
  endpoint?: string;
}

interface Manifest {
  permissions: string[];
  content_scripts: object[];
}

/** A host as Chrome spells it. Its port is dropped: the pattern covers every port. */
function hostOf(entry: string): string {
  const [, wildcard = '', rest = ''] = /^(?:(?:https?|\*):\/\/)?(\*\.)?([^/*@?#]+)(?:\/\*?)?$/i.exec(entry) ?? [];
  const host = URL.canParse(`http://${rest}`) ? new URL(`http://${rest}`).hostname.replace(/\.$/, '') : '';
  if (!/^[a-z\d_.-]+$/.test(host) || (wildcard && !host.includes('.'))) {
    throw new Error(`"${entry}" is no host. Write each as wiki.example.com or *.example.com, with no path.`);
  }
  return wildcard + host;
}

export function readReach(hosts: string, endpoint?: string): Reach {
  const listed = hosts.split(/[\s,;，]+/).filter(Boolean);
  if (listed.length === 0) throw new Error('--hosts needs at least one host, as in --hosts a.example,b.example.');
  const reach = { hosts: [...new Set(listed.map(hostOf))] };
  if (endpoint === undefined) return reach;
  if (!/^https?:\/\//i.test(endpoint) || !URL.canParse(endpoint)) {
    throw new Error('--endpoint must start with https:// or http://, as in https://llm.example.com/v1.');
  }
  const { protocol, hostname } = new URL(endpoint);
  return { ...reach, endpoint: `${protocol}//${hostname}/*` };
}

export function leastPrivilege(full: object, { hosts, endpoint }: Reach): object {
  const { permissions, content_scripts } = full as Manifest;
  const matches = hosts.map((host) => `*://${host}/*`);
  return {
    ...full,
    permissions: permissions.filter((permission) => !leftOut.includes(permission)),
    host_permissions: endpoint ? [...matches, endpoint] : matches,
    content_scripts: content_scripts.map((script) => ({ ...script, matches })),
  };
}
