// Each browser MCP server, driven in the way that costs it least.
import { spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { npmCommand } from '../lib/npm.ts';
import { projectDir } from '../lib/paths.ts';

export type Call = [tool: string, args: Record<string, unknown>];

export interface Control {
  ref: string;
  name: string;
}

export interface Dialect {
  open(url: string): Call;
  snapshot: Call;
  click(button: Control): Call;
  /** Fills in the fields, then clicks the button. */
  submit(fields: Array<Control & { value: string }>, button: Control): Call[];
  /** Finds the control of that name in a reply, and captures its ref. */
  refPattern(name: string): RegExp;
  /** Ends what the server leaves running. */
  quit?: Call;
}

export interface Peer extends Dialect {
  /** The package's program, and its arguments for a browser that is listening at an address. */
  command(browserUrl: string): string[];
  env?(browserUrl: string): Record<string, string>;
}

const peersDir = join(projectDir, '.cache/peers');
const packages = ['@playwright/mcp@0.0.86', 'chrome-devtools-mcp@1.13.0', 'agent-browser@0.41.2'];

export const outrigger: Dialect = {
  open: (url) => ['browser_navigate', { url }],
  snapshot: ['browser_get_dom', {}],
  click: ({ ref }) => ['browser_click', { ref: Number(ref) }],
  submit: (fields, button) => [
    [
      'browser_fill_form',
      { fields: fields.map(({ ref, value }) => ({ ref: Number(ref), value })), submitRef: Number(button.ref) },
    ],
  ],
  refPattern: (name) => new RegExp(`(\\d+) (?:textbox|button) ${name}`),
};

export const peers: Record<string, Peer> = {
  'Playwright MCP': {
    // By default it sleeps for 500 ms after a click.
    command: (url) => ['@playwright/mcp/cli.js', '--cdp-endpoint', url, '--timeout-settle', '0'],
    open: (url) => ['browser_navigate', { url }],
    snapshot: ['browser_snapshot', {}],
    click: ({ ref }) => ['browser_click', { target: ref }],
    submit(fields, button) {
      const filled = fields.map(({ ref, name, value }) => ({ target: ref, name, type: 'textbox', value }));
      return [['browser_fill_form', { fields: filled }], this.click(button)];
    },
    refPattern: (name) => new RegExp(`(?:textbox|button) "${name}.*?\\[ref=(\\w+)`),
  },
  'DevTools MCP': {
    command: (url) => [
      'chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js',
      `--browser-url=${url}`,
      '--no-page-id-routing',
      '--no-usage-statistics',
      '--no-performance-crux',
    ],
    env: () => ({ CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1', CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1' }),
    open: (url) => ['navigate_page', { url }],
    snapshot: ['take_snapshot', {}],
    click: ({ ref }) => ['click', { uid: ref, includeSnapshot: true }],
    submit(fields, button) {
      return [['fill_form', { elements: fields.map(({ ref, value }) => ({ uid: ref, value })) }], this.click(button)];
    },
    refPattern: (name) => new RegExp(`uid=(\\w+) (?:textbox|button) "${name}`),
  },
  'agent-browser': {
    command: () => ['agent-browser/bin/agent-browser.js', 'mcp'],
    env: (url) => ({
      AGENT_BROWSER_CDP: new URL(url).port,
      AGENT_BROWSER_NO_VERSION_CHECK: '1',
      AGENT_BROWSER_IDLE_TIMEOUT_MS: '60000',
    }),
    open: (url) => ['agent_browser_open', { url }],
    snapshot: ['agent_browser_snapshot', {}],
    click: ({ ref }) => ['agent_browser_click', { selector: `@${ref}` }],
    submit(fields, button) {
      const fills = fields.map(({ ref, value }): Call => ['agent_browser_fill', { selector: `@${ref}`, text: value }]);
      return [...fills, this.click(button)];
    },
    refPattern: (name) => new RegExp(`(?:textbox|button) "${name}.*?ref=(\\w+)`),
    quit: ['agent_browser_close', {}],
  },
};

/** The peers stay out of package.json, as only this benchmark needs them. */
export function installPeers(): void {
  const args = ['install', '--prefix', peersDir, '--ignore-scripts', '--no-audit', '--silent', ...packages];
  const { status } = spawnSync(...npmCommand(args), { stdio: 'inherit' });
  if (status !== 0) throw new Error(`npm could not install ${packages.join(', ')}.`);
}

/** Starts a peer on the browser that was started in `profile` with `--remote-debugging-port=0`. */
export async function startPeer(peer: Pick<Peer, 'command' | 'env'>, profile: string): Promise<StdioClientTransport> {
  const [port] = (await readFile(join(profile, 'DevToolsActivePort'), 'utf8')).split('\n');
  const browserUrl = `http://127.0.0.1:${port}`;
  const [program = '', ...args] = peer.command(browserUrl);
  return new StdioClientTransport({
    command: process.execPath,
    args: [join(peersDir, 'node_modules', program), ...args],
    env: { HOME: profile, USERPROFILE: profile, ...peer.env?.(browserUrl) },
    cwd: profile,
    stderr: 'ignore',
  });
}
