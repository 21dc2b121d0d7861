import {
  Blocks,
  BookOpenText,
  Bot,
  Brain,
  Cable,
  ChartColumn,
  Cpu,
  Database,
  EyeOff,
  FolderSync,
  Gauge,
  HardDrive,
  KeyRound,
  LibraryBig,
  ListChecks,
  Lock,
  type LucideIcon,
  MessageSquareText,
  Palette,
  Plug,
  ShieldCheck,
  Telescope,
  TextSelect,
} from 'lucide-preact';
import type { FunctionComponent } from 'preact';
import type { Phrase } from '../generated/wire.gen.ts';
import { UsageView } from '../ui/usage-view.tsx';
import { Appearance } from './appearance.tsx';
import { Assistants } from './assistants.tsx';
import { DailyBackup } from './backup/daily.tsx';
import { WholeBackup } from './backup/whole.tsx';
import { Behaviour } from './behaviour.tsx';
import { Daemons } from './daemons/daemons.tsx';
import { KnowledgeSettings } from './knowledge.tsx';
import { Lending } from './lending/lending.tsx';
import { Limits } from './limits.tsx';
import { McpServers } from './mcp/servers.tsx';
import { MemorySettings } from './memory/memory.tsx';
import { Models } from './models.tsx';
import { LockList, needingAgentd } from './parts/locked.tsx';
import { Permissions } from './permissions.tsx';
import { Privacy } from './privacy.tsx';
import { Providers } from './providers/providers.tsx';
import { Reflection } from './reflection.tsx';
import { ResearchSettings } from './research.tsx';
import { SettingsFile } from './settings-file.tsx';
import { SignIns } from './sign-ins.tsx';
import { Skills } from './skills/skills.tsx';
import { Storage } from './storage/storage.tsx';
import { ToolbarSettings } from './toolbar.tsx';

export interface Section {
  /** Of its element. Links and the manual name it. */
  id: string;
  icon: LucideIcon;
  title: Phrase;
  about: Phrase;
  /** For the search: what it holds that is drawn only once an editor is open. */
  also?: Phrase;
  Body: FunctionComponent;
}

export interface Group {
  id: string;
  title: Phrase;
  /** It stays closed until it is asked for. */
  folded?: boolean;
  sections: Section[];
}

export const groups: Group[] = [
  {
    id: 'basics',
    title: { en: 'Basics', zh: '基础' },
    sections: [
      {
        id: 'provider',
        icon: Plug,
        title: { en: 'AI providers', zh: 'AI 服务' },
        about: {
          en: 'Your messages, and the pages that Outrigger reads, go to the server of the model in use.',
          zh: '你的消息和 Outrigger 读取的页面会发送到所用模型的服务器。',
        },
        also: {
          en: 'API base URL, API key, endpoint, context window, prices, vision, Ollama, OpenAI, gateway',
          zh: 'API 基础地址、API 密钥、上下文窗口、价格、视觉、网关',
        },
        Body: Providers,
      },
      {
        id: 'models',
        icon: Cpu,
        title: { en: 'Models', zh: '模型' },
        about: { en: 'Which model does what. A chat can choose its own.', zh: '各模型的分工。每个对话也可单独选择。' },
        Body: Models,
      },
      {
        id: 'appearance',
        icon: Palette,
        title: { en: 'Appearance', zh: '外观' },
        about: { en: 'For the panel and this page.', zh: '适用于侧边栏和本页面。' },
        Body: Appearance,
      },
      {
        id: 'toolbar',
        icon: TextSelect,
        title: { en: 'Toolbar', zh: '划词工具栏' },
        about: { en: 'What appears beside text that you select on a page.', zh: '在网页上选中文本时出现的工具栏。' },
        Body: ToolbarSettings,
      },
    ],
  },
  {
    id: 'working',
    title: { en: 'Ways of working', zh: '工作方式' },
    sections: [
      {
        id: 'assistants',
        icon: Bot,
        title: { en: 'Assistants', zh: '助手' },
        about: {
          en: 'Saved ways of working. Pick one for a chat, or let Outrigger hand it a task.',
          zh: '保存好的工作方式。可在对话中选用，也可由 Outrigger 向其分派任务。',
        },
        also: { en: 'prompt, tools, icon, template', zh: '提示词、工具、图标、模板' },
        Body: Assistants,
      },
      {
        id: 'memory',
        icon: Brain,
        title: { en: 'Memory', zh: '记忆' },
        about: { en: 'What Outrigger keeps from one chat to the next.', zh: 'Outrigger 在不同对话之间保留的内容。' },
        Body: MemorySettings,
      },
      {
        id: 'skills',
        icon: BookOpenText,
        title: { en: 'Skills', zh: '技能' },
        about: {
          en: 'Instructions that the model loads when a task calls for them. Add only those that you trust.',
          zh: '模型在任务需要时加载的指令。请只添加你信任的技能。',
        },
        also: { en: 'resources, import', zh: '资源、导入' },
        Body: Skills,
      },
    ],
  },
  {
    id: 'safety',
    title: { en: 'Safety', zh: '安全' },
    sections: [
      {
        id: 'permissions',
        icon: ShieldCheck,
        title: { en: 'Permissions', zh: '权限' },
        about: { en: 'What Outrigger may do without asking you.', zh: 'Outrigger 无需询问即可执行的操作。' },
        Body: Permissions,
      },
      {
        id: 'sign-ins',
        icon: KeyRound,
        title: { en: 'Sign-ins', zh: '登录信息' },
        about: {
          en: 'Outrigger types these into their own sites. A model knows each only by its name.',
          zh: 'Outrigger 只在对应的网站输入这些信息，模型只知道它们的名称。',
        },
        also: { en: 'password, user name, one-time code, login', zh: '密码、用户名、验证码' },
        Body: SignIns,
      },
      {
        id: 'privacy',
        icon: EyeOff,
        title: { en: 'Privacy', zh: '隐私' },
        about: {
          en: 'Outrigger reads a page only when you ask for something, and has no telemetry. To choose its offers, an empty chat checks whether the page has a table, form, video or article; that stays in this browser.',
          zh: 'Outrigger 只在你提出请求时读取页面，且没有任何遥测。空白对话会检查页面上是否有表格、表单、视频或文章，以便给出建议；检查结果不会离开本浏览器。',
        },
        Body: Privacy,
      },
    ],
  },
  {
    id: 'programs',
    title: { en: 'Other programs', zh: '其他程序' },
    sections: [
      {
        id: 'files',
        icon: HardDrive,
        title: { en: 'Files and commands', zh: '文件与命令' },
        about: { en: 'Where Outrigger keeps and finds files.', zh: 'Outrigger 存放和查找文件的位置。' },
        also: { en: 'agentd, pairing code, workspace, folder', zh: '配对码、工作区、文件夹' },
        Body: needingAgentd(Daemons),
      },
      {
        id: 'mcp',
        icon: Blocks,
        title: { en: 'MCP servers', zh: 'MCP 服务器' },
        about: {
          en: 'More tools, from other programs and services. Add only those that you trust.',
          zh: '来自其他程序和服务的工具。请只添加你信任的服务器。',
        },
        also: { en: 'command, address, headers, environment, OAuth', zh: '命令、地址、请求头、环境变量' },
        Body: needingAgentd(McpServers),
      },
      {
        id: 'agents',
        icon: Cable,
        title: { en: 'Outside agents', zh: '外部智能体' },
        about: {
          en: 'Let a coding agent work in this browser over MCP, in a chat where you watch, approve and stop it.',
          zh: '让编程智能体通过 MCP 使用此浏览器。你可以在它的对话中查看、批准和停止。',
        },
        also: { en: 'lend the browser, token, Claude Code, Cursor, Codex', zh: '借出浏览器、令牌' },
        Body: needingAgentd(Lending),
      },
    ],
  },
  {
    id: 'data',
    title: { en: 'Your data', zh: '你的数据' },
    sections: [
      {
        id: 'usage',
        icon: ChartColumn,
        title: { en: 'Usage', zh: '用量' },
        about: {
          en: 'Counted in this browser. Your provider’s bill may differ.',
          zh: '在本浏览器中统计，可能与服务商的账单不同。',
        },
        also: { en: 'tokens, cost, requests', zh: '费用、请求' },
        Body: UsageView,
      },
      {
        id: 'storage',
        icon: Database,
        title: { en: 'Storage', zh: '存储' },
        about: {
          en: 'What Outrigger keeps in this browser. Each button says what will go before anything does.',
          zh: 'Outrigger 保存在本浏览器中的内容。每个按钮都会先说明将删除什么。',
        },
        Body: Storage,
      },
      {
        id: 'backup',
        icon: FolderSync,
        title: { en: 'Backup', zh: '备份' },
        about: {
          en: 'Keep all your data safe, or move it. You can also export these settings alone, and import settings or chats from Outrigger or AI Helper.',
          zh: '备份或迁移全部数据。也可以只导出这些设置，或导入 Outrigger、AI Helper 的设置和对话。',
        },
        also: { en: 'passphrase, restore', zh: '口令、恢复' },
        Body: () => (
          <>
            <WholeBackup />
            <DailyBackup />
            <SettingsFile />
          </>
        ),
      },
    ],
  },
  {
    id: 'rare',
    title: { en: 'Rarely needed', zh: '不常用' },
    folded: true,
    sections: [
      {
        id: 'behaviour',
        icon: MessageSquareText,
        title: { en: 'Behaviour', zh: '行为' },
        about: { en: 'What goes to the model with your message.', zh: '随你的消息一同发给模型的内容。' },
        Body: Behaviour,
      },
      {
        id: 'reflection',
        icon: ListChecks,
        title: { en: 'Reflection', zh: '反思' },
        about: { en: 'A second look at the work, by the helper model.', zh: '由辅助模型复查任务的执行情况。' },
        Body: Reflection,
      },
      {
        id: 'limits',
        icon: Gauge,
        title: { en: 'Limits', zh: '限制' },
        about: {
          en: 'How far a task may go. Time spent waiting for you does not count.',
          zh: '任务的上限。等待你回应的时间不计在内。',
        },
        Body: Limits,
      },
      {
        id: 'knowledge',
        icon: LibraryBig,
        title: { en: 'Knowledge base', zh: '知识库' },
        about: {
          en: 'Add documents from the panel’s menu. They are searched by their words, with no model at all; these make the search better.',
          zh: '在侧边栏的菜单中添加文档。无需任何模型即可按词语检索，以下模型可提升效果。',
        },
        Body: KnowledgeSettings,
      },
      {
        id: 'research',
        icon: Telescope,
        title: { en: 'Deep research', zh: '深度研究' },
        about: { en: 'Where it searches, and how far it goes.', zh: '搜索的位置和研究的上限。' },
        Body: ResearchSettings,
      },
    ],
  },
];

export const managed: Section = {
  id: 'managed',
  icon: Lock,
  title: { en: 'Managed', zh: '受管设置' },
  about: { en: 'What your organisation has locked.', zh: '你所在的组织锁定的设置。' },
  Body: LockList,
};
