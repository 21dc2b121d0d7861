import { batch, effect, signal } from '@preact/signals';
import type { Look } from '../../generated/wire.gen.ts';
import { draftPrefix } from '../../storage/drafts.ts';
import { formatBytes } from '../../ui/format.ts';
import { asProblem, badInput, newerFormat } from '../../ui/problem.ts';
import { Attachment, deleteStored, type Prepared } from './attachment.ts';
import type { Chat } from './chat.ts';
import { type OpenTab, openTabs, tabsLoaded } from './open-tabs.ts';
import type { Server } from './servers.ts';

const maxFileBytes = 50 * 1024 ** 2;
const maxFiles = 20;
const keptMillis = 30 * 24 * 3600_000;
const format = 1;
const { local } = chrome.storage;
const thisPanel = crypto.randomUUID();

interface Content {
  text: string;
  files: Prepared[];
  tabs: Pick<OpenTab, 'id' | 'url'>[];
  servers?: Server[];
  skill?: string;
  research?: boolean;
  look?: Look;
}

/** The stored format. Fields are only ever added. */
interface Stored extends Content {
  format: number;
  at: number;
  by: string;
}

/** What goes with a chat's unsent text. All of it outlasts the panel, and is the same in every window. */
class Draft {
  readonly files = signal<Attachment[]>([]);
  readonly tabs = signal<OpenTab[]>([]);
  readonly servers = signal<Server[]>([]);
  readonly skill = signal('');
  readonly research = signal(false);
  /** The user's word on whether the page goes with this message. */
  readonly look = signal<Look>();
  /** Whether the user has pressed Send while files are still being read. */
  readonly waiting = signal(false);
  private readonly key: string;
  private inStorage = '';
  private readonly loaded: Promise<void>;
  /** Its chat is gone, so nothing may be stored for it again. */
  private closed = false;

  constructor(private readonly chat: Chat) {
    this.key = draftPrefix + chat.id;
    this.loaded = this.keepStored();
  }

  /** Adds the files that fit, and refuses the rest by name. */
  attach(picked: File[]): void {
    const fitting = picked.filter(({ size }) => size <= maxFileBytes);
    const room = maxFiles - this.files.value.length;
    this.files.value = [...this.files.value, ...fitting.slice(0, room).map((file) => this.read(file))];
    const tooLarge = picked.filter(({ size }) => size > maxFileBytes).map(({ name }) => name);
    if (tooLarge.length > 0) {
      const limit = formatBytes(maxFileBytes);
      throw badInput({
        en: `Not attached: ${tooLarge.join(', ')}. A file can be at most ${limit}; choose a smaller one.`,
        zh: `未添加：${tooLarge.join('、')}。单个文件不能超过 ${limit}，请选择较小的文件。`,
      });
    }
    if (fitting.length > room) {
      throw badInput({
        en: `Only the first ${maxFiles} files were attached. Send the rest with another message.`,
        zh: `只添加了前 ${maxFiles} 个文件，其余请随下一条消息发送。`,
      });
    }
  }

  replace(old: Attachment, file: File, encoding?: string): void {
    if (!this.files.value.includes(old)) return;
    this.files.value = this.files.value.map((each) => (each === old ? this.read(file, encoding) : each));
    void old.discard();
  }

  remove(attachment: Attachment): void {
    this.files.value = this.files.value.filter((each) => each !== attachment);
    this.waiting.value = false;
    void attachment.discard();
  }

  toggleTab(tab: OpenTab): void {
    const others = this.tabs.value.filter(({ id }) => id !== tab.id);
    this.tabs.value = others.length < this.tabs.value.length ? others : [...others, tab];
  }

  toggleServer({ id, name }: Server): void {
    const others = this.servers.value.filter((each) => each.id !== id);
    this.servers.value = others.length < this.servers.value.length ? others : [...others, { id, name }];
  }

  toggleSkill(name: string): void {
    this.skill.value = name === this.skill.value ? '' : name;
  }

  close(): void {
    this.closed = true;
  }

  /** Moves all of it to the draft of a new chat. Resolves, once that is stored, to whether there was anything. */
  async moveTo(next: Draft): Promise<boolean> {
    const moved = !isEmpty(this.content()) || this.files.value.length > 0;
    batch(() => {
      next.adopt(this.content());
      next.files.value = this.files.value;
      this.chat.text.value = this.skill.value = '';
      this.files.value = this.tabs.value = this.servers.value = [];
    });
    await next.loaded;
    // Storage works in order, so this waits for what is being written.
    await local.get(next.key);
    return moved;
  }

  private read(file: File, encoding?: string): Attachment {
    const attachment = new Attachment(file.name, file.size);
    attachment.ready = attachment.prepare(file, encoding).catch((error: unknown) => {
      this.remove(attachment);
      const message = {
        en: `Not attached: ${file.name}. It is a folder, has been moved, or could not be stored. Choose the file again.`,
        zh: `未添加：${file.name}。它是文件夹、已被移动或无法存储。请重新选择文件。`,
      };
      this.chat.request.problem.value = { ...asProblem(error), message };
    });
    return attachment;
  }

  private content(): Content {
    return {
      text: this.chat.text.value,
      files: this.files.value.flatMap(({ prepared }) => prepared.value ?? []),
      tabs: this.tabs.value.map(({ id, url }) => ({ id, url })),
      servers: this.servers.value,
      skill: this.skill.value,
      research: this.research.value,
      look: this.look.value,
    };
  }

  private adopt({ text, files, tabs, servers = [], skill = '', research = false, look }: Content): void {
    batch(() => {
      this.chat.text.value = text;
      this.servers.value = servers;
      this.skill.value = skill;
      this.research.value = research;
      this.look.value = look;
      this.files.value = [
        ...files.map(Attachment.restored),
        ...this.files.value.filter(({ reading }) => reading.value),
      ];
      // After a restart of the browser, an ID may name another tab.
      this.tabs.value = tabs.flatMap(
        ({ id, url }) => openTabs.value.find((tab) => tab.id === id && tab.url === url) ?? [],
      );
      this.inStorage = JSON.stringify(this.content());
    });
  }

  private async keepStored(): Promise<void> {
    await Promise.allSettled([tabsLoaded, swept]);
    const { [this.key]: stored } = await local.get<Record<string, Stored>>(this.key);
    if (stored && stored.format > format) {
      this.chat.request.problem.value = newerFormat;
      return;
    }
    const early = this.content();
    this.adopt({
      text: [stored?.text, early.text].filter(Boolean).join('\n'),
      files: [...(stored?.files ?? []), ...early.files],
      tabs: [...(stored?.tabs ?? []), ...early.tabs],
      servers: early.servers?.length ? early.servers : stored?.servers,
      skill: early.skill || stored?.skill,
      research: early.research || stored?.research,
      look: early.look ?? stored?.look,
    });
    if (!isEmpty(early)) this.inStorage = '';
    effect(() => this.store(this.content()));
    local.onChanged.addListener((changes) => {
      const theirs = changes[this.key]?.newValue as Stored | undefined;
      if (theirs && theirs.by !== thisPanel) this.adopt(theirs);
    });
  }

  private store(content: Content): void {
    const encoded = JSON.stringify(content);
    if (encoded === this.inStorage || this.closed) return;
    this.inStorage = encoded;
    void local.set({ [this.key]: { ...content, format, at: Date.now(), by: thisPanel } satisfies Stored });
  }
}

function isEmpty({ text, files, tabs, servers = [], skill }: Content): boolean {
  return !text && !skill && files.length + tabs.length + servers.length === 0;
}

/** Forgets drafts that are empty or long abandoned, with their files. */
async function sweep(): Promise<void> {
  const stale = Object.entries(await local.get<Record<string, Stored>>(null)).filter(
    ([key, draft]) =>
      key.startsWith(draftPrefix) && draft.format <= format && (isEmpty(draft) || draft.at < Date.now() - keptMillis),
  );
  await local.remove(stale.map(([key]) => key));
  await Promise.all(stale.flatMap(([, { files }]) => files.map(({ file }) => deleteStored(file))));
}

const swept = sweep();
const drafts = new WeakMap<Chat, Draft>();

export function draftOf(chat: Chat): Draft {
  const draft = drafts.get(chat) ?? new Draft(chat);
  drafts.set(chat, draft);
  return draft;
}

export function closeDraft(chat: Chat): void {
  drafts.get(chat)?.close();
}
