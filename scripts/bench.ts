import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { benchAgentd } from './bench/agentd.ts';
import { benchApplications } from './bench/applications.ts';
import { benchBackup } from './bench/backup.ts';
import { benchBatch } from './bench/batch.ts';
import { benchBulk } from './bench/bulk.ts';
import { benchChores } from './bench/chores.ts';
import { benchClicks } from './bench/clicks.ts';
import { benchConsequences } from './bench/consequences.ts';
import { benchCore } from './bench/core.ts';
import { benchFileSearch } from './bench/file-search.ts';
import { benchGateway } from './bench/gateway.ts';
import { benchGatewaySearch } from './bench/gateway-search.ts';
import { benchKnowledge, benchKnowledgeMemory } from './bench/knowledge.ts';
import { benchLibrary } from './bench/library.ts';
import { benchLongRun } from './bench/long-run.ts';
import { benchMasking } from './bench/masking.ts';
import { benchMcpServer } from './bench/mcp-server.ts';
import { benchPages } from './bench/pages.ts';
import { benchPdf } from './bench/pdf.ts';
import { benchPeers } from './bench/peers.ts';
import { benchPreselect } from './bench/preselect.ts';
import { benchRecall } from './bench/recall.ts';
import { benchReplay } from './bench/replay.ts';
import { benchStart } from './bench/start.ts';
import { benchStorage } from './bench/storage.ts';
import { benchHugeAnswer, benchStreaming } from './bench/streaming.ts';
import { benchTrash } from './bench/trash.ts';
import { benchWatch } from './bench/watch.ts';
import { benchWorkspace } from './bench/workspace.ts';

const { values } = parseArgs({
  options: {
    pages: { type: 'string' },
    only: { type: 'string' },
    python: { type: 'string' },
    idle: { type: 'string' },
    share: { type: 'string' },
    passphrase: { type: 'string' },
    alone: { type: 'boolean' },
    peers: { type: 'boolean' },
    tasks: { type: 'string' },
    players: { type: 'string' },
    transcript: { type: 'boolean' },
  },
});
const benches: Record<string, () => Promise<void>> = {
  core: benchCore,
  start: benchStart,
  'long-run': benchLongRun,
  pages: () => benchPages(values.pages),
  applications: () => benchApplications(values),
  bulk: () => benchBulk(values),
  chores: () => benchChores(values),
  clicks: benchClicks,
  preselect: benchPreselect,
  'file-search': benchFileSearch,
  library: benchLibrary,
  backup: () => benchBackup(Number(values.share ?? 1), values.passphrase),
  storage: benchStorage,
  recall: () => benchRecall(values.python),
  knowledge: () => benchKnowledge(values.alone),
  'knowledge-memory': benchKnowledgeMemory,
  'mcp-server': () => benchMcpServer(Number(values.idle ?? 0)),
  pdf: benchPdf,
  streaming: benchStreaming,
  'huge-answer': benchHugeAnswer,
  masking: benchMasking,
  consequences: benchConsequences,
  replay: benchReplay,
  batch: benchBatch,
  watch: () => benchWatch(values.pages),
  agentd: benchAgentd,
  workspace: benchWorkspace,
  trash: benchTrash,
  gateway: benchGateway,
  'gateway-search': benchGatewaySearch,
};

if (values.only && !benches[values.only]) {
  console.error(`There is no benchmark "${values.only}". Choose from: ${Object.keys(benches).join(', ')}.`);
  process.exit(2);
}
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
if (values.peers) {
  await benchPeers(values.pages);
} else {
  for (const [name, bench] of Object.entries(benches)) {
    if (!values.only || values.only === name) await bench();
  }
}
