// Gitea's own API, which seeds the repository and judges what was done to it.
import { account } from '../application.ts';

export type Api = <T>(method: string, path: string, body?: object) => Promise<T>;

/** The repository's page, and its address in the API. */
export const home = `/${account.user}/tides`;
export const repository = `/repos${home}`;

export function apiOf(base: string, token: string): Api {
  const authorization = `token ${token}`;
  return async (method, path, body) => {
    const sent: RequestInit =
      body instanceof FormData
        ? { headers: { authorization }, body }
        : { headers: { authorization, 'content-type': 'application/json' }, body: JSON.stringify(body) };
    const response = await fetch(base + path, { method, ...sent });
    const text = await response.text();
    if (!response.ok) throw new Error(`Gitea answered ${method} ${path} with ${response.status}: ${text}`);
    return text && JSON.parse(text);
  };
}

interface ApiIssue {
  number: number;
  title: string;
  body: string;
  state: string;
  labels: Array<{ name: string }>;
  assignees: Array<{ login: string }> | null;
  milestone: { title: string } | null;
}

export type Repository = Awaited<ReturnType<typeof readRepository>>;

export async function readRepository(api: Api) {
  const get = <T>(path: string): Promise<T> => api<T>('GET', repository + path);
  const [about, issues, comments, milestones, releases, branch, files] = await Promise.all([
    get<{ description: string; has_wiki: boolean }>(''),
    get<ApiIssue[]>('/issues?state=all&limit=50'),
    get<Array<{ issue_url: string; body: string }>>('/issues/comments?limit=50'),
    get<Array<{ title: string; due_on: string | null }>>('/milestones?limit=50'),
    get<Array<{ tag_name: string; name: string; prerelease: boolean }>>('/releases?limit=50'),
    get<{ commit: { message: string } }>('/branches/main'),
    get<Array<{ path: string }>>('/contents'),
  ]);
  const contents = files.map(async ({ path }): Promise<[string, string]> => {
    const { content } = await get<{ content: string }>(`/contents/${path}`);
    return [path, Buffer.from(content, 'base64').toString()];
  });
  return {
    description: about.description,
    hasWiki: about.has_wiki,
    issues: issues
      .toSorted((a, b) => a.number - b.number)
      .map(({ number, title, body, state, labels, assignees, milestone }) => ({
        title,
        body,
        state,
        labels: labels.map(({ name }) => name).sort(),
        assignees: (assignees ?? []).map(({ login }) => login),
        milestone: milestone?.title ?? '',
        comments: comments.filter(({ issue_url }) => issue_url.endsWith(`/${number}`)).map(({ body }) => body),
      })),
    milestones: milestones.map(({ title, due_on }) => ({ title, due: due_on?.slice(0, 10) ?? '' })),
    releases: releases.map(({ tag_name, name, prerelease }) => ({ tag: tag_name, name, prerelease })),
    lastCommit: branch.commit.message.trim(),
    files: Object.fromEntries(await Promise.all(contents)),
  };
}
