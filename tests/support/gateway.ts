import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { gatewayPath } from '../../scripts/lib/paths.ts';
import { databaseVariable, dump, psql } from '../../scripts/lib/postgres.ts';

export const providerKey = 'sk-held-by-the-gateway';

export interface Replica {
  /** It ends in /v1. */
  baseUrl: string;
  pid: number | undefined;
  kill(): Promise<void>;
}

export interface AuditRecord {
  user: string;
  request: string;
  kind: string;
  chat: string;
  page: string;
  outcome: string;
  input: string;
  output: string;
}

async function kill(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

/** The built gateway, with a database of its own in the PostgreSQL that the environment names. */
export class Gateway {
  private readonly children: ChildProcess[] = [];

  private constructor(
    private readonly database: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  /** `upstream` is the model's base URL, and `embeddings` that of the embedding model, if there is one. */
  static async create(upstream: string, embeddings = ''): Promise<Gateway> {
    const server = process.env[databaseVariable];
    if (!server) throw new Error(`${databaseVariable} is not set.`);
    const database = `gateway_test_${randomUUID().replaceAll('-', '')}`;
    await psql(server, `CREATE DATABASE ${database}`);
    return new Gateway(database, {
      ...process.env,
      GATEWAY_DATABASE: Object.assign(new URL(server), { pathname: `/${database}` }).href,
      GATEWAY_UPSTREAM: upstream,
      GATEWAY_UPSTREAM_KEY: providerKey,
      GATEWAY_EMBEDDINGS: embeddings,
      GATEWAY_EMBEDDINGS_KEY: '',
      GATEWAY_EMBEDDING_MODEL: embeddings && 'scripted-embedder',
    });
  }

  /** Runs a command and returns its standard output. */
  async cli(...args: string[]): Promise<string> {
    return (await promisify(execFile)(gatewayPath, args, { env: this.env, maxBuffer: 2 ** 28 })).stdout.trim();
  }

  sql(statement: string): Promise<string> {
    return psql(this.env.GATEWAY_DATABASE ?? '', statement);
  }

  dump(): Promise<string> {
    return dump(this.env.GATEWAY_DATABASE ?? '');
  }

  /** Adds a user, and returns a token. */
  async user(name: string, ...flags: string[]): Promise<string> {
    await this.cli('user', 'set', name, ...flags);
    return this.cli('token', 'issue', name);
  }

  async audit(): Promise<AuditRecord[]> {
    return (await this.cli('audit', 'export')).split('\n').map((line) => JSON.parse(line));
  }

  async serve(flags: string[] = [], env: NodeJS.ProcessEnv = {}): Promise<Replica> {
    const child = spawn(gatewayPath, ['serve', '--listen', '127.0.0.1:0', ...flags], {
      env: { ...this.env, ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.children.push(child);
    const baseUrl = await new Promise<string>((resolve, reject) => {
      child.stdout.once('data', (output) => resolve(/http\S+/.exec(String(output))?.[0] ?? ''));
      child.once('error', reject);
      child.once('exit', (code) => reject(new Error(`The gateway ended with code ${code} before it listened.`)));
    });
    return { baseUrl, pid: child.pid, kill: () => kill(child) };
  }

  async close(): Promise<void> {
    await Promise.all(this.children.map(kill));
    await psql(process.env[databaseVariable] ?? '', `DROP DATABASE ${this.database} WITH (FORCE)`);
  }
}
