// Generated from shared/ by `npm run generate`. Do not edit.

export type API = 'chat' | 'responses' | 'anthropic';

export interface AddedDocument {
  clash?: Clash;
}

export interface Agents {
  list: ModelRef[];
}

export type Answer = 'once' | 'alike' | 'chat' | 'always' | 'deny' | 'timeout';

export interface ApprovalAnswer {
  chat: string;
  approval: string;
  answer: Answer;
  text?: string;
}

export interface ApprovalItem {
  action: Phrase;
  where?: string;
  details?: string[];
  edit?: ShownEdit;
  values?: ShownValue[];
  outlook?: Outlook;
  image?: StoredFile;
  reasons: Phrase[];
  choices: Answer[];
  deadline: number;
  answer?: Answer;
}

export interface Assistant {
  id: string;
  name: string;
  icon: string;
  prompt: string;
  model: ModelRef;
  temperature?: number;
  effort?: Effort;
  toolsOff?: string[];
}

export interface Attention {
  chat: string;
  title?: Phrase;
  message: Phrase;
  where?: string;
  watch?: string;
  page?: string;
  language: Language;
}

export interface AuditEntry {
  format: number;
  at: string;
  kind: AuditKind;
  chat?: string;
  what: string;
  url?: string;
  to?: string;
  bytes: number;
  masking?: boolean;
  placeholders?: number;
  sent?: string;
}

export type AuditKind = 'read' | 'model' | 'agent';

export interface AuditPage {
  entries: AuditEntry[];
  total: number;
}

export interface AuditQuery {
  from: number;
  to: number;
}

export interface Badge {
  waiting: number;
  language: Language;
}

export interface BatchColumn {
  index: number;
  heading: string;
  named?: string;
  firstValue: string;
}

export interface BatchPreview {
  row: number;
  sends: PreviewedValue[];
  unfit: number;
  problems: BatchRow[];
  unclearDates?: boolean;
  unclearNumbers?: boolean;
  key: string;
  done: number;
  doneAt: number;
  repeats: number;
}

export interface BatchQuery {
  chat: string;
  from: number;
  count: number;
  troubled?: boolean;
}

export interface BatchResults {
  name: string;
  file: string;
  columns: string[];
  rows: BatchRow[];
  total: number;
  succeeded: number;
  failed: number;
  unknown: number;
  alreadyDone: number;
  retryable: number;
  hidden?: number;
}

export interface BatchRow {
  number: number;
  values: string[];
  begun?: boolean;
  outcome?: Outcome;
  problem?: Problem;
  output?: string;
}

export interface BatchSheet {
  columns: BatchColumn[];
  rows: SheetRow[];
  hidden: number;
}

export interface BatchSource {
  file: string;
  rows: number[];
  hidden?: number;
  stored?: Record<string, string>[];
  mark?: string;
  order?: string;
}

export interface BrowserCall {
  id: string;
  chat: string;
  title: string;
  tool: string;
  args: unknown;
  tab?: Tab;
  targets?: Target[];
  approved?: string;
  find?: Landmark[];
  shown?: Landmark[];
  confine?: string;
  afresh?: boolean;
  guarded?: boolean;
  submits?: Form;
  ruling?: Ruling;
  signIns?: SignInEntry[];
  file?: StoredFile;
  maxTokens: number;
  forScript?: boolean;
  showsImages?: boolean;
  maxSeconds?: number;
  runStartedAt: number;
  sites?: SiteFilter;
}

export interface BrowserResult {
  failed?: boolean;
  text: string;
  data?: string;
  value?: unknown;
  made?: StoredFile[];
  downloads?: Download[];
  sources?: SavedSource[];
  url?: string;
  hint?: string;
  partial?: boolean;
  gaps?: Gap[];
  workingTab?: number;
  openedTabs?: number[];
  image?: StoredFile;
  card?: Card;
  undo?: Undo;
  visit?: Visit;
  tabClosed?: boolean;
  held?: HeldRequest;
  redirect?: unknown;
}

export interface Card {
  kind: string;
  data: unknown;
}

export interface CardEntry {
  id: string;
  question?: string;
  text?: string;
  html?: string;
  citations?: Citation[];
  sources?: SavedSource[];
  followUps?: string[];
  notice?: Phrase;
  problem?: Problem;
}

export interface CardUpdate {
  reset?: boolean;
  entries?: CardEntry[];
  running?: boolean;
  waiting?: boolean;
  left?: boolean;
  deleted?: boolean;
}

export interface Category {
  id: string;
  label: Phrase;
}

export type ChangeKind = 'created' | 'edited' | 'deleted';

export interface ChangedFile {
  id: string;
  file: FileRef;
  kind: ChangeKind;
  isDir?: boolean;
  undone?: boolean;
  merged?: boolean;
  problem?: Problem;
}

export interface ChatIDs {
  chats: string[];
}

export interface ChatInfo {
  id: string;
  title: string;
  updatedAt: number;
  status: Status;
  shelf?: Shelf;
  shelvedAt?: number;
  pins?: number[];
  tops?: number[];
  driver?: Driver;
  unattended?: boolean;
  replaced?: boolean;
  purging?: boolean;
}

export interface ChatOptions {
  assistant?: string;
  model: ModelRef;
  temperature?: number;
  effort?: Effort;
  toolsOff?: string[];
  isolated?: boolean;
}

export interface ChatRef {
  chat: string;
}

export interface ChatUpdate {
  chat: string;
  earlier?: boolean;
  reset?: boolean;
  items?: Item[];
  status: Status;
  resumable?: boolean;
  usage: Usage;
  context: Context;
  options: ChatOptions;
}

export interface ChatUsage {
  chat: string;
  usage: Usage;
}

export interface Chats {
  list: ChatInfo[];
  purged?: string[];
}

export interface Chunk {
  text: string;
  start: number;
  lead?: string;
  headings?: string[];
  page?: number;
}

export interface Citation {
  source: number;
  quote: string;
  verified: boolean;
}

export interface Clash {
  with: KnowledgeEntry;
  same?: string;
}

export interface Clearing {
  kind: StoredKind;
}

export interface Collection {
  id: string;
  name: string;
  shared?: boolean;
  readOnly?: boolean;
  documents: KnowledgeEntry[];
}

export interface CollectionName {
  id: string;
  name: string;
}

export interface CommandCard {
  output: string;
  exit?: Exit;
}

export type ConditionKind = 'changes' | 'contains' | 'lacks' | 'above' | 'below' | 'words';

export interface Configure {
  chat: string;
  options: ChatOptions;
}

export interface ConfirmedProposal {
  chat: string;
  proposal: Proposal;
}

export type Consequence = 'pay' | 'order' | 'send' | 'publish' | 'delete' | 'access' | 'confirm' | 'irreversible';

export interface Context {
  used: number;
  limit: number;
  window: number;
  pressure: Pressure;
}

export interface Converted {
  file?: StoredFile;
  rows?: number;
  note?: string;
  refused?: string;
}

export interface Copies {
  byChat: Record<string, string[]>;
  records: Copy[];
}

export interface Copy {
  key: string;
  json: string;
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

export interface Daemon {
  address: string;
  name: string;
  token: string;
  pairedAt: number;
}

export interface DaemonRef {
  address: string;
}

export interface DayUsage {
  day: string;
  usage: Usage;
}

export interface DeleteReply {
  path: string;
  isDir: boolean;
  trashId: string;
}

export interface DetailReply {
  version: string;
  platform: string;
  platformName: string;
  arch: string;
  searchTools: SearchTools;
  startedAt: number;
  pid: number;
  hostname: string;
  shell: string;
  homeDir: string;
  workdir: string;
  allowedPaths: string[];
  pairCodeTTL: number;
  commandTimeout: number;
  fileMaxSize: number;
  uploadMaxSize: number;
  runningProcesses: number;
  resourceUsage: ResourceUsage;
  canUpdate: boolean;
}

export interface DocumentRef {
  collection: string;
  document?: string;
}

export interface DoneKey {
  key: string;
  at: number;
  confirmed?: boolean;
}

export interface DoneKeys {
  list: DoneKey[];
  total: number;
  all: number;
}

export interface Download {
  name: string;
  url: string;
  file?: StoredFile;
  tooLarge?: boolean;
}

export interface Draft {
  chat: string;
  keep: number;
  blocks?: string[];
  reasoning?: string;
  reset?: boolean;
  notice?: Phrase;
}

export interface Driver {
  kind: string;
  name: string;
  data?: unknown;
}

export interface EarlierVersion {
  until: number;
  text: string;
  resources?: string[];
}

export interface EarlierVersions {
  list: EarlierVersion[];
}

export type Effort = 'off' | 'low' | 'medium' | 'high';

export interface Endpoint {
  provider: Provider;
  model: Model;
}

export interface EntryIDs {
  ids: string[];
}

export type EntryKind = 'done' | 'unconfirmed' | 'failed' | 'missed' | 'alert';

export interface EntryValue {
  name: Phrase;
  value: string;
}

export interface Excerpt {
  chat: string;
  texts: string[];
  item?: Item;
}

export interface Exchange {
  model: string;
  day: string;
  temperature?: number;
  effort?: Effort;
  millis: number;
  usage: Usage;
  messages: number;
  tools: number;
  size: number;
  limit: number;
  window: number;
  sent?: string;
  unmasked?: Record<string, string>;
}

export interface Exit {
  exitCode: number;
  killed: boolean;
  timedOut?: boolean;
}

export type Fate = 'waiting' | 'answered' | 'lost' | 'dropped' | 'unsent';

export interface Field {
  kind?: FieldKind;
  required?: boolean;
  group?: string;
  options?: string[];
  multiple?: boolean;
  before?: string;
  own?: Landmark;
  listed?: boolean;
  twins?: boolean;
  around?: string[];
  column?: string;
  ticked?: string[];
}

export type FieldKind = 'text' | 'number' | 'date' | 'toggle' | 'radio' | 'dropdown' | 'option';

export interface FileEntry {
  name: string;
  type: string;
  size: number;
  mtime: number;
}

export interface FileInfo {
  name: string;
  path: string;
  type: string;
  size: number;
  mtime: number;
  ctime: number;
  atime: number;
  mode: number;
  permissions: string;
  uid: number;
  gid: number;
  owner?: string;
  mimeType: string;
  isFile: boolean;
  isDirectory: boolean;
  isSymbolicLink: boolean;
}

export interface FileRef {
  daemon?: string;
  path: string;
}

export interface FileUpload {
  path: string;
  file: StoredFile;
}

export interface FilesPreview {
  lacks: Record<string, Lack>;
}

export interface FoldersReply {
  workdir: string;
  allowedPaths: string[];
}

export interface Foreseen {
  gesture: Gesture;
  role?: string;
  name?: string;
  choice?: string;
  markup?: string;
  link?: string;
  opens?: boolean;
  staged?: boolean;
  dialog?: string;
  row?: string;
  heading?: string;
  title?: string;
  form?: Form;
  beside?: FormField[];
  digest?: string;
}

export interface ForgetKeys {
  workflow: WorkflowRef;
  key?: string;
  all?: boolean;
}

export interface Fork {
  from: ItemRef;
  chat: string;
}

export interface Form {
  action: string;
  method: string;
  newTab?: boolean;
  fields: FormField[];
  more?: number;
}

export interface FormField {
  name: string;
  label?: string;
  value: string;
  shown?: string;
  kind?: string;
  hidden?: boolean;
  secret?: boolean;
  filled?: boolean;
}

export interface Found {
  search: number;
  hits: Hit[];
}

export interface Gap {
  kind: string;
  count?: number;
  pages?: number[];
  names?: string[];
}

export type Gesture = 'press' | 'enter' | 'erase' | 'set' | 'drop' | 'accept';

export interface Grant {
  need: Need;
  label: Phrase;
  at: number;
}

export interface Grants {
  list: Grant[];
}

export interface HeldRequest {
  id: string;
  method: string;
  url: string;
  kind: RequestKind;
  body?: string;
  contentType?: string;
  follows?: string;
  byForm?: boolean;
  reloads?: boolean;
  polled?: boolean;
}

export interface Helped {
  purpose: Purpose;
  exchange: Exchange;
  about?: string;
  text?: string;
  problem?: Problem;
}

export interface Hit {
  message: ItemRef;
  fromUser?: boolean;
  before: string;
  match: string;
  after: string;
}

export interface ImportProgress {
  storing?: boolean;
  done: number;
  total: number;
}

export interface ImportUndone {
  kept: number;
}

export interface Imported {
  chats?: string[];
  archived?: number;
  beside?: number;
  known?: number;
  restored?: number;
  renamed?: number;
  bookmarks?: number;
  settings?: boolean;
  changes?: SettingChange[];
  notes?: Phrase[];
}

export interface Inbox {
  parked: ParkedRun[];
  entries: InboxEntry[];
}

export interface InboxCount {
  unread: number;
}

export interface InboxEntry {
  id: string;
  at: number;
  kind: EntryKind;
  title: Phrase;
  message: Phrase;
  values?: EntryValue[];
  chat?: string;
  schedule?: string;
  watch?: string;
  read?: boolean;
}

export interface Item {
  id: string;
  at: number;
  seq?: number;
  group?: string;
  user?: UserItem;
  reply?: ReplyItem;
  step?: StepItem;
  approval?: ApprovalItem;
  question?: QuestionItem;
  subtask?: SubtaskItem;
  review?: Review;
  pass?: PassItem;
  research?: ResearchItem;
  made?: StoredFile[];
  changes?: ChangedFile[];
  uncovered?: Uncovered;
  receipts?: ReceiptsItem;
  memory?: MemoryItem;
  request?: Helped;
  notice?: Phrase;
  problem?: Problem;
}

export interface ItemRef {
  chat: string;
  item: string;
}

export interface KeyQuery {
  workflow: WorkflowRef;
  text?: string;
}

export interface KnowledgeEntry {
  id: string;
  name: string;
  url?: string;
  bytes: number;
  chunks: number;
  added: number;
  gaps?: Gap[];
  pending?: Progress;
}

export interface KnowledgeFound {
  hits: KnowledgeHit[];
  problem?: Problem;
}

export interface KnowledgeHit {
  chunk: Chunk;
  collection: string;
  document: string;
  name: string;
  url?: string;
  score: number;
}

export interface KnowledgeList {
  collections: Collection[];
  problem?: Problem;
}

export interface KnowledgeOptions {
  embeddingModel: ModelRef;
  rerankModel: ModelRef;
  helperReranks: boolean;
}

export interface KnowledgeQuery {
  text: string;
  page?: string;
  collections?: string[];
  limit: number;
}

export interface Lack {
  part?: number;
  gaps?: Gap[];
  sight?: Sight;
  scans?: number[];
}

export interface Landmark {
  role: string;
  name: string;
  context?: string;
  partly?: boolean;
  varies?: boolean;
}

export type Language = 'auto' | 'en' | 'zh';

export interface LaunchReply {
  program: string;
  home: string;
  port: number;
}

export interface LeftSkill {
  name: string;
  problem: Problem;
}

export interface Lending {
  enabled: boolean;
  terminal: boolean;
  screenshots: number;
  scripts: number;
}

export interface Limits {
  steps: number;
  requestSeconds: number;
  toolSeconds: number;
  runSeconds: number;
  approvalSeconds: number;
  questionSeconds: number;
  runTokens: number;
  runCost: number;
}

export interface Link {
  url: string;
  headed?: boolean;
  title?: string;
  snippet?: string;
}

export interface ListReply {
  path: string;
  entries: FileEntry[];
  truncated?: boolean;
}

export interface LocalServer {
  preset: string;
  models: string[];
}

export interface LocalServers {
  servers: LocalServer[];
}

export interface Locks {
  policy?: Policy;
  problem?: Problem;
  hosts?: string[];
  lacks?: string[];
  noAgentd?: boolean;
  sites?: SiteFilter;
}

export interface LogsReply {
  entries: Record<string, unknown>[];
  total: number;
  dates: string[];
}

export interface LogsRequest {
  limit?: number;
  category?: string;
  date?: string;
}

export type Look = 'on' | 'off';

export interface LookPreview {
  possible: boolean;
  suggested: boolean;
}

export interface Lost {
  problem: Problem;
  providers?: string[];
}

export interface MCPConfig {
  text: string;
  values?: Record<string, string>;
}

export interface MCPFound {
  servers: MCPServer[];
  notes?: Phrase[];
  inputs?: MCPInput[];
}

export interface MCPInput {
  placeholder: string;
  description?: string;
  default?: string;
  secret?: boolean;
}

export interface MCPRef {
  id: string;
}

export interface MCPServer {
  id: string;
  name: string;
  enabled: boolean;
  transport: MCPTransport;
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
  url?: string;
  headers?: Record<string, string>;
  clientId?: string;
  clientSecret?: string;
  scopes?: string;
}

export interface MCPServersReply {
  enabled: boolean;
  servers: MCPStatus[];
}

export interface MCPSignIn {
  held: boolean;
  wanted: boolean;
  waiting: boolean;
  problem?: Problem;
}

export interface MCPSignInPage {
  url: string;
}

export type MCPState = 'off' | 'disconnected' | 'connecting' | 'connected' | 'retrying' | 'signedOut';

export interface MCPStatus {
  server: MCPServer;
  state: MCPState;
  problem?: Problem;
  retryAt?: number;
  protocol?: string;
  tools?: string[];
  stderr?: string;
  signIn?: MCPSignIn;
}

export interface MCPToggle {
  id: string;
  enabled: boolean;
}

export interface MCPTool {
  serverId?: string;
  serverName?: string;
  name: string;
  title?: string;
  description: string;
  inputSchema: unknown;
  readOnly?: boolean;
  destructive?: boolean;
}

export type MCPTransport = 'stdio' | 'streamableHttp' | 'sse';

export interface MaskPattern {
  name: string;
  pattern: string;
}

export interface Memory {
  id: string;
  type: MemoryType;
  category: MemoryCategory;
  title?: string;
  content: string;
  tags?: string[];
  importance: number;
  accessCount?: number;
  lastAccessAt?: number;
  createdAt?: number;
  updatedAt?: number;
  chat?: string;
  archived?: boolean;
  afterReading?: boolean;
  mergedInto?: string;
}

export type MemoryCategory = 'preference' | 'knowledge' | 'decision' | 'custom';

export interface MemoryChange {
  before?: Memory;
  after?: Memory;
}

export interface MemoryItem {
  changes: MemoryChange[];
  undone?: boolean;
  failed?: boolean;
}

export interface MemoryList {
  entries: Memory[];
}

export interface MemoryOptions {
  inNewChats: boolean;
  maxFacts: number;
  maxSummaries: number;
}

export interface MemoryOutcome {
  added: number;
  known: number;
  merged: number;
  archived: number;
  changes?: MemoryChange[];
}

export interface MemoryRef {
  id: string;
}

export interface MemorySource {
  file?: StoredFile;
}

export type MemoryType = 'fact' | 'summary';

export interface Methods {
  statFile: { params: { daemon: string; request: PathRequest; }; result: FileInfo; };
  makeFolder: { params: { daemon: string; request: PathRequest; }; result: PathReply; };
  renameFile: { params: { daemon: string; request: RenameRequest; }; result: MoveReply; };
  moveFile: { params: { daemon: string; request: MoveRequest; }; result: MoveReply; };
  trashFile: { params: { daemon: string; request: PathRequest; }; result: DeleteReply; };
  restoreFile: { params: { daemon: string; request: TrashRequest; }; result: RestoreReply; };
  purgeTrash: { params: { daemon: string; request: PurgeRequest; }; result: Record<string, never>; };
  listFolder: { params: PathRequest; result: ListReply; };
  listTrash: { params: Record<string, never>; result: TrashReply; };
  readFile: { params: PathRequest; result: StoredFile; };
  uploadFile: { params: FileUpload; result: WriteReply; };
  previewBatch: { params: RunWorkflow; result: BatchPreview; };
  retryRows: { params: RetryRows; result: Record<string, never>; };
  listKeys: { params: KeyQuery; result: DoneKeys; };
  forgetKeys: { params: ForgetKeys; result: Record<string, never>; };
  listSchedules: { params: Record<string, never>; result: Schedules; };
  addSchedule: { params: NewSchedule; result: Record<string, never>; };
  editSchedule: { params: NewSchedule; result: Record<string, never>; };
  suggestSites: { params: ScheduledTask; result: string[]; };
  pauseSchedule: { params: SchedulePause; result: Record<string, never>; };
  deleteSchedule: { params: ScheduleRef; result: Record<string, never>; };
  runSchedule: { params: ScheduleTrial; result: Record<string, never>; };
  listKnowledge: { params: Record<string, never>; result: KnowledgeList; };
  saveCollection: { params: CollectionName; result: Record<string, never>; };
  deleteCollection: { params: DocumentRef; result: Record<string, never>; };
  addDocument: { params: NewDocument; result: AddedDocument; };
  deleteDocument: { params: DocumentRef; result: Record<string, never>; };
  searchKnowledge: { params: KnowledgeQuery; result: KnowledgeFound; };
  resumeIndexing: { params: Record<string, never>; result: Record<string, never>; };
  listAudit: { params: AuditQuery; result: AuditPage; };
  exportAudit: { params: Record<string, never>; result: StoredFile; };
  readSent: { params: SentRef; result: StoredFile; };
  exportChats: { params: ChatIDs; result: StoredFile; };
  exportSettings: { params: Record<string, never>; result: StoredFile; };
  withoutPasswords: { params: Excerpt; result: Excerpt; };
  importFile: { params: StoredFile; result: Imported; };
  importSettings: { params: SettingsChoice; result: SettingsImport; };
  undoImport: { params: SettingsImport; result: ImportUndone; };
  compareSettings: { params: StoredSettings; result: SettingChange[]; };
  listInbox: { params: Record<string, never>; result: Inbox; };
  markRead: { params: EntryIDs; result: Record<string, never>; };
  clearEntries: { params: EntryIDs; result: Record<string, never>; };
  restoreEntries: { params: InboxEntry[]; result: Record<string, never>; };
  listWatches: { params: Record<string, never>; result: Watches; };
  addWatch: { params: NewWatch; result: Record<string, never>; };
  editWatch: { params: NewWatch; result: Record<string, never>; };
  pauseWatch: { params: WatchPause; result: Record<string, never>; };
  deleteWatch: { params: WatchRef; result: Record<string, never>; };
  checkWatch: { params: WatchRef; result: Watch; };
  watchHistory: { params: WatchRef; result: WatchHistory; };
  confirmProposal: { params: ConfirmedProposal; result: Record<string, never>; };
  openSource: { params: SourceRef; result: Passage; };
  listSignIns: { params: Record<string, never>; result: SignIns; };
  saveSignIn: { params: SignInDraft; result: Record<string, never>; };
  deleteSignIn: { params: SignInRef; result: Record<string, never>; };
  startTeaching: { params: TeachingStart; result: Record<string, never>; };
  getTeaching: { params: Record<string, never>; result: Teaching; };
  removeTaughtStep: { params: TaughtRef; result: Record<string, never>; };
  stopTeaching: { params: Record<string, never>; result: Teaching; };
  draftTaught: { params: TaughtReview; result: WorkflowText; };
  discardTeaching: { params: Record<string, never>; result: Record<string, never>; };
  purgeChats: { params: ChatIDs; result: Record<string, never>; };
  clearStored: { params: Clearing; result: Record<string, never>; };
  saveSettings: { params: Settings; result: Record<string, never>; };
  testModel: { params: Endpoint; result: ModelTest; };
  listModels: { params: Provider; result: ModelNames; };
  findLocalServers: { params: Record<string, never>; result: LocalServers; };
  watchChat: { params: TranscriptWindow; result: Record<string, never>; };
  send: { params: Send; result: Record<string, never>; };
  stop: { params: ChatRef; result: Record<string, never>; };
  resume: { params: Send; result: Record<string, never>; };
  answer: { params: ApprovalAnswer; result: Record<string, never>; };
  revokeGrant: { params: Need; result: Record<string, never>; };
  findPasswords: { params: ChatIDs; result: Passwords; };
  hideInCopies: { params: Copies; result: string[]; };
  previewLook: { params: Send; result: LookPreview; };
  previewFiles: { params: Send; result: FilesPreview; };
  configureChat: { params: Configure; result: Record<string, never>; };
  takeOver: { params: ChatRef; result: Record<string, never>; };
  handBack: { params: ChatRef; result: Record<string, never>; };
  listTools: { params: Record<string, never>; result: ToolList; };
  getUsage: { params: Record<string, never>; result: UsageReport; };
  renameChat: { params: Rename; result: Record<string, never>; };
  shelveChat: { params: Shelve; result: Record<string, never>; };
  forkChat: { params: Fork; result: Record<string, never>; };
  pin: { params: Pin; result: Record<string, never>; };
  redo: { params: Redo; result: Record<string, never>; };
  showWindow: { params: TranscriptWindow; result: Record<string, never>; };
  search: { params: Search; result: Searched; };
  listMemory: { params: Record<string, never>; result: MemoryList; };
  saveMemory: { params: Memory; result: MemoryOutcome; };
  deleteMemory: { params: MemoryRef; result: MemoryOutcome; };
  previewCompaction: { params: Record<string, never>; result: MemoryOutcome; };
  compactMemory: { params: MemoryOutcome; result: MemoryOutcome; };
  revertMemory: { params: MemoryOutcome; result: Record<string, never>; };
  exportMemory: { params: Record<string, never>; result: StoredFile; };
  importMemory: { params: MemorySource; result: MemoryOutcome; };
  undoMemory: { params: ItemRef; result: Record<string, never>; };
  listSkills: { params: Record<string, never>; result: SkillList; };
  readSkill: { params: SkillRef; result: SkillText; };
  saveSkill: { params: SkillText; result: SkillNames; };
  deleteSkill: { params: SkillRef; result: Record<string, never>; };
  exportSkill: { params: SkillRef; result: StoredFile; };
  importSkill: { params: SkillSource; result: SkillNames; };
  readSkillResource: { params: ResourceRef; result: ResourceText; };
  listEarlierVersions: { params: VersionsOf; result: EarlierVersions; };
  pairDaemon: { params: Pairing; result: Record<string, never>; };
  switchDaemon: { params: DaemonRef; result: Record<string, never>; };
  unpairDaemon: { params: Unpairing; result: Record<string, never>; };
  describeDaemon: { params: DaemonRef; result: DetailReply; };
  restartDaemon: { params: DaemonRef; result: Record<string, never>; };
  updateDaemon: { params: DaemonRef; result: UpdateReply; };
  setWorkdir: { params: { address: string; request: WorkdirRequest; }; result: FoldersReply; };
  allowFolder: { params: { address: string; request: PathRequest; }; result: FoldersReply; };
  disallowFolder: { params: { address: string; request: PathRequest; }; result: FoldersReply; };
  listTokens: { params: DaemonRef; result: TokensReply; };
  revokeToken: { params: { address: string; request: RevokeRequest; }; result: Record<string, never>; };
  newToken: { params: { address: string; request: TokenRequest; }; result: PairReply; };
  describeLaunch: { params: DaemonRef; result: LaunchReply; };
  queryAuditLog: { params: { address: string; request: LogsRequest; }; result: LogsReply; };
  listMcpServers: { params: DaemonRef; result: MCPServersReply; };
  saveMcpServer: { params: { address: string; request: MCPServer; }; result: MCPServersReply; };
  removeMcpServer: { params: { address: string; request: MCPRef; }; result: MCPServersReply; };
  connectMcpServer: { params: { address: string; request: MCPRef; }; result: MCPServersReply; };
  disconnectMcpServer: { params: { address: string; request: MCPRef; }; result: MCPServersReply; };
  toggleMcpServer: { params: { address: string; request: MCPToggle; }; result: MCPServersReply; };
  signInMcpServer: { params: { address: string; request: MCPRef; }; result: MCPSignInPage; };
  signOutMcpServer: { params: { address: string; request: MCPRef; }; result: MCPServersReply; };
  readMcpConfig: { params: { address: string; request: MCPConfig; }; result: MCPFound; };
  listWorkflows: { params: Record<string, never>; result: Workflows; };
  readWorkflow: { params: WorkflowRef; result: WorkflowText; };
  saveWorkflow: { params: WorkflowText; result: WorkflowInfo; };
  deleteWorkflow: { params: WorkflowRef; result: Record<string, never>; };
  runWorkflow: { params: RunWorkflow; result: Record<string, never>; };
  mendWorkflow: { params: ChatRef; result: Record<string, never>; };
  draftWorkflow: { params: RunRef; result: WorkflowText; };
  reviewWorkflow: { params: WorkflowText; result: WorkflowReview; };
  batchResults: { params: BatchQuery; result: BatchResults; };
  compareFile: { params: RunFiles; result: Versions; };
  undoFiles: { params: RunFiles; result: Record<string, never>; };
}

export type Mode = 'readOnly' | 'ask' | 'auto';

export interface Model {
  name: string;
  contextWindow?: number;
  vision?: boolean;
  prices?: Prices;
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

export interface MoveReply {
  newPath: string;
}

export interface MoveRequest {
  path: string;
  destDir: string;
}

export interface Need {
  kind: NeedKind;
  scope?: string;
  from?: string;
  consequence?: Consequence;
  likeness?: string;
}

export type NeedKind = 'scope' | 'flow' | 'change' | 'sensitive' | 'consequence' | 'risky' | 'repeat' | 'mend' | 'hint' | 'image';

export interface NewDocument {
  collection: string;
  text?: StoredFile;
  tab?: number;
  replaces?: string;
  overwrites?: string;
  keepBoth?: boolean;
}

export interface NewSchedule {
  id: string;
  task: ScheduledTask;
  timing: Timing;
  sites: string;
  files?: boolean;
  consequential?: boolean;
}

export interface NewWatch {
  id: string;
  name: string;
  url: string;
  part?: WatchedPart;
  condition: WatchCondition;
  timing: Timing;
}

export interface Observation {
  id: string;
  at: number;
  tab: number;
  page: string;
  frame?: string;
  target?: Landmark;
  field?: Field;
  press?: ShownPress;
  fill?: ShownFill;
  dialog?: ShownDialog;
  copy?: ShownCopy;
  arrival?: ShownArrival;
  request?: ShownRequest;
  sight?: ShownSight;
}

export type Order = 'send' | 'fail' | 'park';

export type Origin = 'user' | 'page' | 'file' | 'elsewhere' | 'script' | 'nowhere';

export type Outcome = 'ok' | 'failed' | 'refused' | 'skipped' | 'unknown';

export interface Outlook {
  to?: string;
  about?: string;
  more?: number;
  digest?: string;
}

export interface PageOutcome {
  shows: boolean;
  arrived?: boolean;
  praises?: boolean;
  errors?: string[];
  standing?: string[];
  doubts?: string[];
}

export interface PageReading {
  url: string;
  status: number;
  error?: string;
  lines: string[];
  password?: boolean;
  captcha?: boolean;
  signInLink?: boolean;
  missing?: boolean;
  at: number;
  offset: number;
}

export interface PageRequest {
  url: string;
  part?: WatchedPart;
  expected: number;
  patient: boolean;
}

export interface PairReply {
  token: string;
  tokenId: string;
}

export interface Pairing {
  code: string;
  address: string;
  name: string;
}

export interface Parameter {
  name: string;
  type: string;
  description?: string;
  default?: string;
  choices?: string[];
  required?: boolean;
  secret?: boolean;
  example?: string;
}

export interface ParkedRun {
  chat: string;
  name: string;
  items: Item[];
}

export interface PassItem {
  name: string;
  index: number;
  of: number;
  outcome: Outcome;
  problem?: Problem;
  mendable?: boolean;
  mended?: boolean;
  steps: StepResult[];
}

export interface Passage {
  source: SavedSource;
  before: string;
  match: string;
  after: string;
  link?: string;
}

export interface Passwords {
  byChat: Record<string, string[]>;
  clues: string[];
}

export interface PathReply {
  path: string;
}

export interface PathRequest {
  path: string;
}

export interface Phrase {
  en: string;
  zh: string;
}

export interface Pin {
  message: ItemRef;
  on: boolean;
  top?: boolean;
}

export interface Policy {
  version?: number;
  endpoint?: PolicyEndpoint;
  allowedSites?: string[];
  blockedSites?: string[];
  readOnly?: boolean;
  disabledTools?: string[];
  masking: PolicyMasking;
  noAgentd?: boolean;
}

export interface PolicyEndpoint {
  baseUrl: string;
  api?: API;
  apiKey?: string;
  models: string[];
  embeddingModel?: string;
  rerankModel?: string;
  contextWindow?: number;
  vision?: boolean;
}

export interface PolicyMasking {
  enabled?: boolean;
  patterns?: MaskPattern[];
  labels?: string[];
}

export interface Prepared {
  targets?: Target[];
  landmarks?: Landmark[];
  fields?: Field[];
  foreseen?: Foreseen;
  failure?: BrowserResult;
}

export type Preselect = 'local' | 'model';

export interface Preset {
  id: string;
  name: string;
  api: API;
  baseUrl: string;
  model: string;
  needsKey: boolean;
}

export type Pressure = 'safe' | 'warning' | 'critical';

export interface PreviewedValue {
  field?: string;
  value: string;
  means?: string;
}

export interface Prices {
  input: number;
  cached?: number;
  cacheWrite?: number;
  output: number;
}

export interface Problem {
  code: string;
  message: Phrase;
  detail?: string;
  inSettings?: boolean;
}

export interface Progress {
  embedding?: boolean;
  done: number;
}

export interface Prompt {
  id: string;
  name: string;
  text: string;
}

export interface Proposal {
  call: string;
  workflow?: ProposedWorkflow;
  schedule?: NewSchedule;
  watch?: NewWatch;
  confirmed?: boolean;
}

export interface ProposedStep {
  label: Phrase;
  details?: string[];
}

export interface ProposedWorkflow {
  source: WorkflowText;
  info: WorkflowInfo;
  steps: ProposedStep[];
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

export interface PurgeRequest {
  trashIds: string[];
}

export type Purpose = 'step' | 'preselect' | 'advice' | 'review' | 'summary' | 'vision' | 'condition' | 'mend' | 'rerank' | 'digest' | 'checklist' | 'research' | 'script';

export interface Push {
  response?: CoreResponse;
  settings?: Settings;
  chats?: Chats;
  grants?: Grants;
  chat?: ChatUpdate;
  draft?: Draft;
  found?: Found;
  importing?: ImportProgress;
  agents?: Agents;
  inbox?: InboxCount;
  refusal?: Problem;
  filesChanged?: boolean;
  memoryChanged?: boolean;
  skillsChanged?: boolean;
  schedulesChanged?: boolean;
  watchesChanged?: boolean;
  knowledgeChanged?: boolean;
  signInsChanged?: boolean;
}

export interface Question {
  text: string;
  options?: string[];
  recommended: number;
  secret?: boolean;
  research?: ResearchPhase;
}

export interface QuestionItem {
  question: Question;
  deadline: number;
  answer?: Answer;
  text?: string;
}

export interface Receipt {
  call: string;
  id: string;
  method: string;
  url: string;
  deed: string;
  consequence?: Consequence;
  fate: Fate;
  status?: number;
}

export interface ReceiptsItem {
  total: number;
  latest: Receipt[];
}

export interface Redo {
  item: string;
  send: Send;
}

export interface Reflection {
  enabled: boolean;
  onError: boolean;
  onEmpty: boolean;
  onOversize: boolean;
  onRepeatedFailure: boolean;
  subtasks: boolean;
  answers: boolean;
  rounds: number;
  passScore: number;
  reviseScore: number;
}

export interface Rename {
  chat: string;
  title: string;
}

export interface RenameRequest {
  path: string;
  newName: string;
}

export type Repeat = 'once' | 'minutes' | 'hours' | 'daily' | 'weekly';

export interface ReplyItem {
  text: string;
  html: string;
  reasoning?: string;
  verbatim?: boolean;
  final?: boolean;
  superseded?: boolean;
  cutShort?: Phrase;
  source?: Source;
  citations?: Citation[];
  sources?: SavedSource[];
  followUps?: string[];
}

export interface RequestFate {
  fate: Fate;
  status?: number;
}

export type RequestKind = 'load' | 'script' | 'beacon';

export type ResearchCut = 'pages' | 'time' | 'tokens' | 'user';

export interface ResearchItem {
  phase: ResearchPhase;
  topics?: Topic[];
  sources?: SavedSource[];
  skipped?: SkippedPage[];
  cut?: ResearchCut;
  tokens: number;
  running?: boolean;
}

export interface ResearchOptions {
  engine: SearchEngine;
  template: string;
  searxngUrl: string;
  knowledge: boolean;
  unattended: boolean;
  pages: number;
  minutes: number;
  tokens: number;
}

export type ResearchPhase = 'planning' | 'confirming' | 'searching' | 'reading' | 'judging' | 'pausing' | 'comparing' | 'reporting' | 'reported';

export interface ResourceRef {
  skill: string;
  name: string;
  version?: number;
}

export interface ResourceText {
  text: string;
}

export interface ResourceUsage {
  memoryBytes: number;
  uptimeSeconds: number;
}

export interface RestoreReply {
  restoredPath: string;
  sha256?: string;
}

export interface RetryRows {
  chat: string;
  id: string;
  tab?: number;
}

export interface Review {
  answer: number;
  verdict: Verdict;
  round: number;
  rounds: number;
  score: number;
  scores?: Scores;
  problems?: string[];
  advice?: string[];
}

export interface RevokeRequest {
  id: string;
}

export interface Ruling {
  request: string;
  order: Order;
}

export interface RunFiles {
  chat: string;
  run: number;
  id?: string;
}

export interface RunRef {
  chat: string;
  seq: number;
}

export interface RunWorkflow {
  chat: string;
  id: string;
  tab?: number;
  workflow: WorkflowRef;
  passes: Record<string, string>[];
  secrets?: Record<string, string>;
  source?: BatchSource;
  key?: string;
  again?: boolean;
}

export interface SavedSource {
  number?: number;
  title: string;
  url?: string;
  place?: string;
  text?: string;
  cut?: boolean;
}

export interface Schedule {
  id: string;
  task: ScheduledTask;
  timing: Timing;
  terms: Unattended;
  paused?: boolean;
  next?: number;
  last?: ScheduledRun;
  missed?: boolean;
}

export interface SchedulePause {
  id: string;
  paused: boolean;
}

export interface ScheduleRef {
  id: string;
}

export interface ScheduleTrial {
  id: string;
  chat: string;
}

export interface ScheduledRun {
  chat: string;
  at: number;
  problem?: Problem;
  skipped?: number;
}

export interface ScheduledTask {
  workflow?: WorkflowRef;
  values?: Record<string, string>;
  prompt?: string;
}

export interface Schedules {
  list: Schedule[];
}

export interface Scores {
  completeness: number;
  accuracy: number;
  relevance: number;
  toolUse: number;
  clarity: number;
  safety: number;
  efficiency: number;
}

export type ScriptLimit = 'time' | 'memory' | 'output';

export interface ScriptProgress {
  group: string;
  calls: number;
  changes: number;
}

export interface ScriptStart {
  code: string;
  input?: string;
  seed: number;
  millis: number;
}

export interface ScriptTurn {
  id: string;
  start?: ScriptStart;
  now: number;
  value?: unknown;
  valueId?: string;
  error?: string;
  replays?: boolean;
}

export interface ScriptYield {
  tool?: string;
  args?: string;
  contentId?: string;
  returned?: string;
  error?: string;
  exceeded?: ScriptLimit;
  line?: number;
  logged?: string;
}

export interface Search {
  id: number;
  query: string;
  chat?: string;
  onlyChat?: boolean;
  bookmarks?: boolean;
}

export type SearchEngine = 'duckduckgo' | 'bing' | 'google' | 'brave' | 'baidu' | 'custom' | 'searxng' | 'none';

export interface SearchPreset {
  engine: SearchEngine;
  name: Phrase;
  template: string;
}

export interface SearchTools {
  fd: boolean;
  rg: boolean;
}

export interface Searched {
  total: number;
}

export interface Send {
  chat: string;
  id: string;
  text: string;
  tab?: number;
  summarise?: boolean;
  attachments?: StoredFile[];
  tabs?: number[];
  servers?: string[];
  starter?: Starter;
  research?: boolean;
  skill?: string;
  look?: Look;
}

export interface SentRef {
  sent: string;
}

export interface SentValue {
  label: string;
  text: string;
  hidden?: boolean;
  from?: Origin;
  source?: string;
}

export interface SettingChange {
  id: string;
  path: string;
  entry?: string;
  old?: unknown;
  new?: unknown;
  loosens?: boolean;
  needs?: string;
}

export interface Settings {
  version: number;
  providers: Provider[];
  model: ModelRef;
  helperModel: ModelRef;
  visionModel: ModelRef;
  temperature?: number;
  effort?: Effort;
  systemPrompt: string;
  historyTurns: number;
  preselect: Preselect;
  reflection: Reflection;
  assistants: Assistant[];
  prompts: Prompt[];
  toolbar: Toolbar;
  memory: MemoryOptions;
  skills: Skills;
  knowledge: KnowledgeOptions;
  research: ResearchOptions;
  summaryLength: SummaryLength;
  typingDelayMillis: number;
  sound: boolean;
  mode: Mode;
  confirmConsequential: boolean;
  confirmSensitive: boolean;
  limits: Limits;
  language: Language;
  theme: Theme;
  lending: Lending;
  daemons: Daemon[];
  activeDaemon: string;
  masking: boolean;
  managedKey?: string;
  locks?: Locks;
  lost?: Lost;
}

export interface SettingsChoice {
  file: StoredFile;
  changes: string[];
}

export interface SettingsImport {
  before: Settings;
  after: Settings;
  changed: number;
}

export interface SheetRow {
  number: number;
  cells: string[];
  stored: string[];
}

export type Shelf = 'listed' | 'archived' | 'deleted';

export interface Shelve {
  chat: string;
  shelf: Shelf;
}

export interface Showing {
  state: TeachingState;
  observations: Observation[];
  removed?: string[];
}

export interface ShowingTerms {
  tab?: number;
  sites?: SiteFilter;
  files?: boolean;
}

export interface ShownArrival {
  typed?: string;
  history?: boolean;
  opener?: number;
}

export interface ShownCopy {
  text: string;
  around: string;
}

export interface ShownDialog {
  accepted: boolean;
  text?: string;
}

export interface ShownEdit {
  old: string;
  new: string;
  everywhere?: boolean;
  cut?: boolean;
}

export interface ShownFill {
  element: string;
  since: number;
  value: string;
  html?: boolean;
  file?: boolean;
  typed?: boolean;
  beside?: boolean;
  masked?: boolean;
  boxes?: boolean;
  hints?: string;
}

export interface ShownLine {
  change: string;
  text: string;
  name: string;
  control?: boolean;
}

export interface ShownPress {
  key?: string;
  action?: string;
  modifiers?: string;
  of?: string;
  onField?: boolean;
  plain?: boolean;
  blank?: boolean;
}

export interface ShownRequest {
  sent: HeldRequest;
  status?: number;
}

export interface ShownSight {
  whole?: boolean;
  title?: string;
  lines: ShownLine[];
}

export interface ShownValue {
  value: SentValue;
  origin?: Phrase;
}

export type Sight = 'described' | 'unseen';

export interface SignInDraft {
  info: SignInInfo;
  password?: string;
  totp?: string;
}

export interface SignInEntry {
  target: number;
  part: SignInPart;
  origins: string[];
  value?: string;
}

export interface SignInFrame {
  origin: string;
  asks: boolean;
  text?: string;
}

export interface SignInInfo {
  id: string;
  name: string;
  site: string;
  user: string;
  hasCode?: boolean;
  lent?: boolean;
}

export type SignInPart = 'user' | 'password' | 'code';

export interface SignInRef {
  id: string;
}

export interface SignInSurvey {
  origins: string[];
  withText?: boolean;
}

export interface SignIns {
  list: SignInInfo[];
}

export interface SiteFilter {
  only?: string[];
  never?: string[];
}

export interface SkillInfo {
  id: string;
  name: string;
  description: string;
  place: SkillPlace;
  offByDefault?: boolean;
  resources?: string[];
  problem?: Problem;
}

export interface SkillList {
  skills: SkillInfo[];
  folder?: string;
  problems?: Problem[];
}

export interface SkillNames {
  names: string[];
  left?: LeftSkill[];
  wordy?: string[];
}

export type SkillPlace = 'browser' | 'agentd' | 'builtin';

export interface SkillRef {
  id: string;
}

export interface SkillResource {
  name: string;
  text?: string;
  file?: StoredFile;
  from?: string;
  version?: number;
}

export interface SkillSource {
  file?: StoredFile;
  url?: string;
  replace?: boolean;
}

export interface SkillText {
  id?: string;
  text: string;
  replace?: boolean;
  written?: SkillResource[];
  removed?: string[];
}

export interface Skills {
  enabled: boolean;
  switched?: Record<string, boolean>;
}

export type SkipReason = 'dead' | 'login' | 'captcha' | 'duplicate' | 'unreadable' | 'script' | 'private' | 'refused';

export interface SkippedPage {
  url: string;
  reason: SkipReason;
}

export interface Source {
  url: string;
  cut: boolean;
}

export interface SourceRef {
  chat: string;
  source: number;
  quote?: string;
}

export type Starter = 'digest' | 'checklist' | 'weekly_report';

export type Status = 'idle' | 'running' | 'waiting' | 'paused' | 'done' | 'stopped' | 'failed' | 'interrupted';

export type SteerAction = 'continue' | 'redirect' | 'add' | 'finish';

export interface Steering {
  action: SteerAction;
  text?: string;
  topics?: string[];
}

export interface StepItem {
  tool: string;
  label: Phrase;
  args: string;
  outcome?: Outcome;
  startedAt?: number;
  cached?: boolean;
  inResearch?: boolean;
  result?: string;
  millis?: number;
  image?: StoredFile;
  card?: Card;
  script?: ScriptProgress;
  lack?: Lack;
}

export interface StepResult {
  id: string;
  label: Phrase;
  outcome: Outcome;
  output?: string;
}

export interface StepReview {
  id: string;
  label: Phrase;
  details?: string[];
  success?: Phrase[];
}

export interface StoredFile {
  id: string;
  name: string;
  type: string;
  size: number;
  textId?: string;
  textSize?: number;
  pictureId?: string;
  unreadable?: string;
  gaps?: Gap[];
  savedAs?: string;
}

export type StoredKind = 'chats' | 'bin' | 'bodies' | 'trail' | 'usage' | 'once' | 'inbox' | 'memory' | 'grants' | 'trash';

export interface StoredSettings {
  settings: unknown;
}

export interface SubtaskItem {
  name: Phrase;
  task?: string;
  icon?: string;
  ofScript?: boolean;
  outcome?: Outcome;
  result?: string;
  chinese?: string;
  usage: Usage;
  upcoming?: UpcomingSubtask[];
}

export type SummaryLength = 'short' | 'medium' | 'long';

export interface Tab {
  id: number;
  url: string;
  title: string;
  active?: boolean;
}

export interface TableTask {
  to: string;
  name: string;
  sheet?: string;
  parameters?: string[];
  encoding?: string;
}

export interface Target {
  role: string;
  name: string;
  secret?: boolean;
  frame?: string;
}

export interface TaughtRef {
  id: string;
}

export interface TaughtReview {
  save?: SignInInfo[];
}

export interface TaughtStep {
  id: string;
  label: Phrase;
  value?: string;
}

export interface Teaching {
  state: TeachingState;
  steps: TaughtStep[];
  offers?: SignInInfo[];
}

export interface TeachingStart {
  tab?: number;
}

export type TeachingState = 'off' | 'recording' | 'stopped' | 'full';

export interface Template {
  label: Phrase;
  assistant: Assistant;
}

export type Theme = 'auto' | 'light' | 'dark';

export interface Timing {
  repeat: Repeat;
  at?: number;
  every?: number;
  clock?: string;
  weekday?: number;
}

export interface TokenInfo {
  id: string;
  name: string;
  kind: TokenKind;
  extensionId?: string;
  createdAt: number;
}

export type TokenKind = 'browser' | 'terminal' | 'agent';

export interface TokenRequest {
  name: string;
}

export interface TokensReply {
  tokens: TokenInfo[];
  current: string;
}

export interface ToolInfo {
  name: string;
  category: string;
  label: Phrase;
  description: string;
}

export interface ToolList {
  tools: ToolInfo[];
  groups: Category[];
}

export interface Toolbar {
  enabled: boolean;
  iconsOnly: boolean;
  shown: number;
  blockedSites: string[];
  actions: Prompt[];
}

export interface ToolbarAction {
  id: string;
  label: Phrase;
}

export interface ToolbarLook {
  appears: boolean;
  iconsOnly: boolean;
  shown: number;
  actions: ToolbarAction[];
  language: Language;
  theme: Theme;
}

export interface ToolbarPush {
  done?: ToolbarVerb;
  problem?: Problem;
  look?: ToolbarLook;
  card?: CardUpdate;
  draft?: Draft;
  search?: string;
  showChat?: string;
}

export interface ToolbarRequest {
  verb: ToolbarVerb;
  card?: string;
  id?: string;
  action?: string;
  selection?: string;
  question?: string;
  again?: boolean;
}

export interface ToolbarSender {
  tab: number;
  document: string;
  url: string;
  tabUrl: string;
  title: string;
  locale: string;
}

export type ToolbarVerb = 'look' | 'block' | 'search' | 'ask' | 'follow' | 'stop' | 'continue';

export interface Topic {
  question: string;
  query: string;
  carries?: string[];
  rounds?: number;
  judged?: number;
  sources?: number[];
  finding?: string;
  answered?: boolean;
  closed?: boolean;
}

export interface Traces {
  chats: string[];
  typed: Typed;
  files?: string[];
  prototypes?: string[];
  titles?: string[];
}

export interface TranscriptWindow {
  chat: string;
  from?: string;
}

export interface TrashEntry {
  id: string;
  originalPath: string;
  name: string;
  size: number;
  deletedAt: number;
  isDir: boolean;
  overwritten?: boolean;
}

export interface TrashReply {
  entries: TrashEntry[];
}

export interface TrashRequest {
  trashId: string;
}

export interface Typed {
  searches?: string[];
  inputs?: string[];
}

export interface Unattended {
  name: string;
  scopes: string[];
  mode: Mode;
  confirmSensitive: boolean;
  refuseConsequential?: boolean;
}

export interface Uncovered {
  count: number;
  calls: Phrase[];
}

export interface Undo {
  tool: string;
  args: unknown;
}

export interface Unpairing {
  address: string;
  force?: boolean;
}

export interface UpcomingSubtask {
  name: string;
  task: string;
  skipped?: boolean;
}

export interface UpdateReply {
  message: string;
  updated: boolean;
  version: string;
}

export interface Usage {
  input: number;
  cached: number;
  output: number;
  cacheWrite?: number;
  estimated?: boolean;
  requests?: number;
  cost?: number;
}

export interface UsageReport {
  days: DayUsage[];
  chats: ChatUsage[];
}

export interface UserItem {
  text: string;
  attachments?: StoredFile[];
  reads?: Record<string, string>;
  skill?: string;
  aside?: string;
}

export type Verdict = 'passed' | 'revise' | 'rerun' | 'exhausted' | 'unscored';

export interface Versions {
  before: string;
  after: string;
  changedSince?: boolean;
}

export interface VersionsOf {
  skill?: string;
  workflow?: string;
}

export interface Visit {
  status: number;
  ip?: string;
  private?: boolean;
  title?: string;
  text?: string;
  password?: boolean;
  captcha?: boolean;
  scripted?: boolean;
  links?: Link[];
}

export interface Watch {
  given: NewWatch;
  paused?: boolean;
  next?: number;
  checked?: number;
  alerted?: number;
  met?: boolean;
  problem?: Problem;
  requests?: number;
  tokens?: number;
}

export interface WatchCondition {
  kind: ConditionKind;
  text?: string;
  number?: number;
}

export interface WatchEntry {
  at: number;
  message: Phrase;
  alert?: boolean;
  failed?: boolean;
  diff?: string[];
  more?: number;
}

export interface WatchHistory {
  entries: WatchEntry[];
}

export interface WatchPause {
  id: string;
  paused: boolean;
}

export interface WatchRef {
  id: string;
}

export interface WatchedPart {
  selectors: string[];
  row?: string;
  sample: string;
}

export interface Watches {
  list: Watch[];
}

export interface WorkdirRequest {
  workdir: string;
}

export interface WorkflowInfo {
  ref: WorkflowRef;
  name: string;
  description?: string;
  parameters?: Parameter[];
  sites?: string[];
  key?: string;
  format?: number;
  steps: number;
  off?: boolean;
  problem?: Problem;
}

export interface WorkflowRef {
  file: string;
  daemon?: string;
}

export interface WorkflowReview {
  parameters?: Parameter[];
  steps: StepReview[];
}

export interface WorkflowText {
  ref?: WorkflowRef;
  text: string;
  notes?: Phrase[];
}

export interface Workflows {
  list: WorkflowInfo[];
  problem?: Problem;
}

export interface WriteReply {
  path: string;
  size: number;
  sha256: string;
  trashId?: string;
  replacements?: number;
}

export const portName: string = "outrigger/1";

export const toolbarPortName: string = "outrigger-toolbar/1";

export const maxSelectionBytes: number = 204800;

export const maxMessageBytes: number = 1048576;

export const maxImportBytes: number = 104857600;

export const maxBrowserFileBytes: number = 52428800;

export const maxWorkflowBytes: number = 1048576;

export const maxDocumentBytes: number = 20971520;

export const maxDownloadBytes: number = 52428800;

export const scanMark: string = "is a scan or a picture, and is not in this text";

export const scansOnDemand: string = "To see another scanned page, make the same call with pdfPage=N.";

export const scansUnseen: string = "You cannot see pictures, and no vision model is set up. Tell the user which pages were not read.";

export const maxHeldBodyBytes: number = 262144;

export const maxScriptMemoryBytes: number = 536870912;

export const maxScriptOutput: number = 1000000;

export const maxPasses: number = 10000;

export const maxRowsBytes: number = 10485760;

export const terminalChats: string = "terminal-";

export const showingPortName: string = "outrigger/showing";

export const maxShownInputs: number = 400;

export const maxShownMinutes: number = 60;

export const maxShownBytes: number = 4194304;

export const maxBatchPage: number = 500;

export const auditDays: number = 90;

export const sentDays: number = 7;

export const daysInBin: number = 30;

export const daysInTrash: number = 7;

export const skillCreator: string = "skill-creator";

export const defaultSettings: Settings = {
  "version": 2,
  "providers": [],
  "model": {
    "provider": "",
    "name": ""
  },
  "helperModel": {
    "provider": "",
    "name": ""
  },
  "visionModel": {
    "provider": "",
    "name": ""
  },
  "systemPrompt": "",
  "historyTurns": 0,
  "preselect": "local",
  "reflection": {
    "enabled": false,
    "onError": true,
    "onEmpty": true,
    "onOversize": true,
    "onRepeatedFailure": true,
    "subtasks": true,
    "answers": true,
    "rounds": 2,
    "passScore": 7,
    "reviseScore": 5
  },
  "assistants": [],
  "prompts": [],
  "toolbar": {
    "enabled": true,
    "iconsOnly": false,
    "shown": 4,
    "blockedSites": [],
    "actions": []
  },
  "memory": {
    "inNewChats": true,
    "maxFacts": 50,
    "maxSummaries": 20
  },
  "skills": {
    "enabled": true
  },
  "knowledge": {
    "embeddingModel": {
      "provider": "",
      "name": ""
    },
    "rerankModel": {
      "provider": "",
      "name": ""
    },
    "helperReranks": false
  },
  "research": {
    "engine": "duckduckgo",
    "template": "",
    "searxngUrl": "",
    "knowledge": true,
    "unattended": false,
    "pages": 30,
    "minutes": 15,
    "tokens": 200000
  },
  "summaryLength": "medium",
  "typingDelayMillis": 0,
  "sound": true,
  "mode": "auto",
  "confirmConsequential": true,
  "confirmSensitive": true,
  "limits": {
    "steps": 100,
    "requestSeconds": 300,
    "toolSeconds": 600,
    "runSeconds": 1800,
    "approvalSeconds": 0,
    "questionSeconds": 180,
    "runTokens": 0,
    "runCost": 0
  },
  "language": "auto",
  "theme": "auto",
  "lending": {
    "enabled": true,
    "terminal": true,
    "screenshots": 3,
    "scripts": 5
  },
  "daemons": [],
  "activeDaemon": "",
  "masking": false
};

export const agentProvider: string = "agent:";

export const searchPresets: SearchPreset[] = [
  {
    "engine": "duckduckgo",
    "name": {
      "en": "DuckDuckGo",
      "zh": "DuckDuckGo"
    },
    "template": "https://html.duckduckgo.com/html/?q={query}"
  },
  {
    "engine": "bing",
    "name": {
      "en": "Bing",
      "zh": "必应"
    },
    "template": "https://www.bing.com/search?q={query}"
  },
  {
    "engine": "google",
    "name": {
      "en": "Google",
      "zh": "Google"
    },
    "template": "https://www.google.com/search?q={query}"
  },
  {
    "engine": "brave",
    "name": {
      "en": "Brave",
      "zh": "Brave"
    },
    "template": "https://search.brave.com/search?q={query}"
  },
  {
    "engine": "baidu",
    "name": {
      "en": "Baidu",
      "zh": "百度"
    },
    "template": "https://www.baidu.com/s?wd={query}"
  }
];

export const maxTopics: number = 12;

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
    "id": "gateway",
    "name": "Gateway",
    "api": "chat",
    "baseUrl": "https://{gateway}/v1",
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
    "id": "files",
    "label": {
      "en": "Files and commands",
      "zh": "文件与命令"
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

export const defaultPrompt: string = "You are Outrigger, an agent in the user's own browser. Answer in the user's language, in Markdown.";

export const temperaturePresets: number[] = [
  0.2,
  0.45,
  0.65,
  0.9
];

export const assistantTemplates: Template[] = [
  {
    "label": {
      "en": "General",
      "zh": "通用助手"
    },
    "assistant": {
      "id": "general",
      "name": "General",
      "icon": "🧭",
      "prompt": "Help with whatever is asked. Be brief, and ask when the request is unclear.",
      "model": {
        "provider": "",
        "name": ""
      },
      "temperature": 0.65
    }
  },
  {
    "label": {
      "en": "Code review",
      "zh": "代码审查"
    },
    "assistant": {
      "id": "code-review",
      "name": "Code review",
      "icon": "🔍",
      "prompt": "Review code. Read the whole change first. Report faults before style, worst first, each with its place, its effect and a fix. Say what you did not check.",
      "model": {
        "provider": "",
        "name": ""
      },
      "temperature": 0.2,
      "toolsOff": [
        "forms"
      ]
    }
  },
  {
    "label": {
      "en": "Web automation",
      "zh": "网页自动化"
    },
    "assistant": {
      "id": "web-automation",
      "name": "Web automation",
      "icon": "🤖",
      "prompt": "Carry out tasks in the browser. Check each action's report before the next one, and end with what was done and what was not.",
      "model": {
        "provider": "",
        "name": ""
      },
      "temperature": 0.2
    }
  },
  {
    "label": {
      "en": "Data analysis",
      "zh": "数据分析"
    },
    "assistant": {
      "id": "data-analysis",
      "name": "Data analysis",
      "icon": "📊",
      "prompt": "Analyse data from pages. Extract all of it before you compute, show the working, give results as tables, and name gaps and outliers.",
      "model": {
        "provider": "",
        "name": ""
      },
      "temperature": 0.2
    }
  },
  {
    "label": {
      "en": "Technical writing",
      "zh": "技术写作"
    },
    "assistant": {
      "id": "technical-writing",
      "name": "Technical writing",
      "icon": "✍️",
      "prompt": "Write technical text for a reader who is new to the subject. Lead with the point, use short sentences and examples, and keep to facts from the sources.",
      "model": {
        "provider": "",
        "name": ""
      },
      "temperature": 0.45,
      "toolsOff": [
        "forms"
      ]
    }
  }
];
