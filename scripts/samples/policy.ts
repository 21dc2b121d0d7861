import type { Policy } from '../../extension/generated/wire.gen.ts';

/** An administrator writes this format, so its sample is typed out. The type demands every field. */
export const policy: Required<Policy> & { endpoint: Required<Policy['endpoint']> } = {
  version: 1,
  endpoint: {
    baseUrl: 'https://models.example.com/v1',
    api: 'chat',
    apiKey: 'sk-sample',
    models: ['large', 'small'],
    embeddingModel: 'embedder',
    rerankModel: 'reranker',
    contextWindow: 32_000,
    vision: true,
  },
  allowedSites: ['*.example.com'],
  blockedSites: ['payroll.example.com'],
  readOnly: true,
  disabledTools: ['clipboard', 'files'],
  masking: { enabled: true, patterns: [{ name: 'STAFF', pattern: 'S-\\d{6}' }], labels: ['Salary'] },
  noAgentd: true,
};
