// Generated from shared/ by `npm run generate`. Do not edit.

export type API = 'chat' | 'responses' | 'anthropic';

export type Answer = 'once' | 'chat' | 'always' | 'deny' | 'timeout';

export interface ApprovalAnswer {
  chat: string;
  approval: string;
  answer: Answer;
}

export interface ApprovalItem {
  action: Phrase;
  where?: string;
  details?: string[];
  reasons: Phrase[];
  choices: Answer[];
  deadline: number;
  answer?: Answer;
}

export interface BrowserCall {
  id: string;
  chat: string;
  title: string;
  tool: string;
  args: unknown;
  tab?: Tab;
  targets?: Target[];
  attachments?: StoredFile[];
  maxTokens: number;
  runStartedAt: number;
}

export interface BrowserResult {
  failed?: boolean;
  text: string;
  data?: string;
  url?: string;
  hint?: string;
  partial?: boolean;
  workingTab?: number;
  openedTabs?: number[];
  image?: StoredFile;
  card?: Card;
  redirect?: unknown;
}

export interface Card {
  kind: string;
  data: unknown;
}

export interface Category {
  id: string;
  label: Phrase;
}

export interface ChatInfo {
  id: string;
  title: string;
  updatedAt: number;
  status: Status;
}

export interface ChatRef {
  chat: string;
}

export interface ChatUpdate {
  chat: string;
  reset?: boolean;
  items?: Item[];
  status: Status;
  resumable?: boolean;
  usage: Usage;
  context: Context;
}

export interface Chats {
  list: ChatInfo[];
}

export interface Context {
  used: number;
  limit: number;
  window: number;
  pressure: Pressure;
}

export interface CoreRequest {
  id: number;
  method: string;
  params: unknown;
}

export interface CoreResponse {
  id: number;
  result?: unknown;
  problem?: Problem;
}

export interface Draft {
  chat: string;
  keep: number;
  blocks?: string[];
  reasoning?: string;
  reset?: boolean;
  notice?: Phrase;
}

export interface Endpoint {
  provider: Provider;
  model: Model;
}

export interface Grant {
  need: Need;
  label: Phrase;
  at: number;
}

export interface Grants {
  list: Grant[];
}

export interface Item {
  id: string;
  at: number;
  user?: UserItem;
  reply?: ReplyItem;
  step?: StepItem;
  approval?: ApprovalItem;
  notice?: Phrase;
  problem?: Problem;
}

export type Language = 'auto' | 'en' | 'zh';

export interface Limits {
  steps: number;
  requestSeconds: number;
  toolSeconds: number;
  runSeconds: number;
  approvalSeconds: number;
}

export interface Methods {
  saveSettings: { params: Settings; result: Record<string, never>; };
  testModel: { params: Endpoint; result: ModelTest; };
  listModels: { params: Provider; result: ModelNames; };
  watchChat: { params: ChatRef; result: Record<string, never>; };
  send: { params: Send; result: Record<string, never>; };
  stop: { params: ChatRef; result: Record<string, never>; };
  resume: { params: Send; result: Record<string, never>; };
  answer: { params: ApprovalAnswer; result: Record<string, never>; };
  revokeGrant: { params: Need; result: Record<string, never>; };
}

export type Mode = 'readOnly' | 'ask' | 'auto';

export interface Model {
  name: string;
  contextWindow?: number;
  vision?: boolean;
}

export interface ModelNames {
  names: string[];
}

export interface ModelRef {
  provider: string;
  name: string;
}

export interface ModelTest {
  millis: number;
  contextWindow: number;
}

export interface Need {
  kind: NeedKind;
  scope?: string;
  from?: string;
}

export type NeedKind = 'scope' | 'flow' | 'change' | 'sensitive' | 'repeat';

export type Outcome = 'ok' | 'failed' | 'refused' | 'skipped' | 'unknown';

export interface Phrase {
  en: string;
  zh: string;
}

export interface Prepared {
  targets?: Target[];
  failure?: BrowserResult;
}

export interface Preset {
  id: string;
  name: string;
  api: API;
  baseUrl: string;
  model: string;
  needsKey: boolean;
}

export type Pressure = 'safe' | 'warning' | 'critical';

export interface Problem {
  code: string;
  message: Phrase;
  detail?: string;
  inSettings?: boolean;
}

export interface Provider {
  id: string;
  name: string;
  preset: string;
  api: API;
  baseUrl: string;
  apiKey: string;
  models?: Model[];
}

export interface Push {
  response?: CoreResponse;
  settings?: Settings;
  chats?: Chats;
  grants?: Grants;
  chat?: ChatUpdate;
  draft?: Draft;
}

export interface ReplyItem {
  text: string;
  html: string;
  reasoning?: string;
  final?: boolean;
  source?: Source;
}

export interface Send {
  chat: string;
  id: string;
  text: string;
  tab?: number;
  summarise?: boolean;
  attachments?: StoredFile[];
}

export interface Settings {
  version: number;
  providers: Provider[];
  model: ModelRef;
  mode: Mode;
  confirmSensitive: boolean;
  limits: Limits;
  language: Language;
  theme: Theme;
}

export interface Source {
  url: string;
  cut: boolean;
}

export type Status = 'idle' | 'running' | 'waiting' | 'done' | 'stopped' | 'failed' | 'interrupted';

export interface StepItem {
  tool: string;
  label: Phrase;
  args: string;
  outcome?: Outcome;
  result?: string;
  millis?: number;
  image?: StoredFile;
  card?: Card;
}

export interface StoredFile {
  id: string;
  name: string;
  type: string;
  size: number;
}

export interface Tab {
  id: number;
  url: string;
  title: string;
  active?: boolean;
}

export interface Target {
  role: string;
  name: string;
  secret?: boolean;
}

export type Theme = 'auto' | 'light' | 'dark';

export interface Usage {
  input: number;
  cached: number;
  output: number;
  estimated?: boolean;
}

export interface UserItem {
  text: string;
  attachments?: StoredFile[];
}

export const portName: string = "outrigger/1";

export const maxMessageBytes: number = 1048576;

export const defaultSettings: Settings = {
  "version": 1,
  "providers": [],
  "model": {
    "provider": "",
    "name": ""
  },
  "mode": "auto",
  "confirmSensitive": true,
  "limits": {
    "steps": 100,
    "requestSeconds": 300,
    "toolSeconds": 600,
    "runSeconds": 1800,
    "approvalSeconds": 30
  },
  "language": "auto",
  "theme": "auto"
};

export const presets: Preset[] = [
  {
    "id": "deepseek",
    "name": "DeepSeek",
    "api": "chat",
    "baseUrl": "https://api.deepseek.com/v1",
    "model": "deepseek-flash",
    "needsKey": true
  },
  {
    "id": "openai",
    "name": "OpenAI",
    "api": "responses",
    "baseUrl": "https://api.openai.com/v1",
    "model": "",
    "needsKey": true
  },
  {
    "id": "openrouter",
    "name": "OpenRouter",
    "api": "chat",
    "baseUrl": "https://openrouter.ai/api/v1",
    "model": "",
    "needsKey": true
  },
  {
    "id": "gemini",
    "name": "Gemini",
    "api": "chat",
    "baseUrl": "https://generativelanguage.googleapis.com/v1beta/openai",
    "model": "",
    "needsKey": true
  },
  {
    "id": "ollama",
    "name": "Ollama",
    "api": "chat",
    "baseUrl": "http://localhost:11434/v1",
    "model": "",
    "needsKey": false
  },
  {
    "id": "lmstudio",
    "name": "LM Studio",
    "api": "chat",
    "baseUrl": "http://localhost:1234/v1",
    "model": "",
    "needsKey": false
  },
  {
    "id": "llamacpp",
    "name": "llama.cpp",
    "api": "chat",
    "baseUrl": "http://localhost:8080/v1",
    "model": "",
    "needsKey": false
  },
  {
    "id": "anthropic",
    "name": "Anthropic",
    "api": "anthropic",
    "baseUrl": "https://api.anthropic.com/v1",
    "model": "",
    "needsKey": true
  },
  {
    "id": "azure",
    "name": "Azure",
    "api": "chat",
    "baseUrl": "https://{resource}.openai.azure.com/openai/v1",
    "model": "",
    "needsKey": true
  },
  {
    "id": "custom",
    "name": "Custom",
    "api": "chat",
    "baseUrl": "",
    "model": "",
    "needsKey": false
  }
];

export const toolCategories: Category[] = [
  {
    "id": "read",
    "label": {
      "en": "Read",
      "zh": "读取"
    }
  },
  {
    "id": "act",
    "label": {
      "en": "Act",
      "zh": "操作"
    }
  },
  {
    "id": "forms",
    "label": {
      "en": "Forms",
      "zh": "表单"
    }
  },
  {
    "id": "browser",
    "label": {
      "en": "Browser",
      "zh": "浏览器"
    }
  },
  {
    "id": "media",
    "label": {
      "en": "Media",
      "zh": "媒体"
    }
  },
  {
    "id": "diagnose",
    "label": {
      "en": "Diagnose",
      "zh": "诊断"
    }
  },
  {
    "id": "agent",
    "label": {
      "en": "Agent",
      "zh": "智能体"
    }
  }
];
