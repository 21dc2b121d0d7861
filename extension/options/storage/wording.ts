// What each kind is called, and what clearing it does. They are shown in this order.
import type { ChatInfo, Phrase } from '../../generated/wire.gen.ts';
import { type Consequences, keptByPolicy, purgingChats } from '../../ui/deleting.tsx';
import { formatNumber } from '../../ui/format.ts';
import type { Clearable } from './clear.ts';

export interface Wording extends Consequences {
  name: Phrase;
  wayBack?: Phrase;
}

export function wordings(chats: ChatInfo[]): Record<Clearable, Wording> {
  const all = formatNumber(chats.length);
  const deleted = formatNumber(chats.filter(({ shelf }) => shelf === 'deleted').length);
  return {
    chats: {
      name: { en: 'Chats', zh: '对话' },
      ...purgingChats({ all: true }),
      warning: {
        en: `Every chat goes, archived and deleted ones too: ${all} in all. Tasks under way are stopped.`,
        zh: `全部 ${all} 个对话都将被删除，包括已归档和已删除的。正在进行的任务会被停止。`,
      },
    },
    bin: {
      name: { en: 'Deleted chats', zh: '已删除的对话' },
      ...purgingChats(),
      warning: { en: `Deleted chats that go: ${deleted}.`, zh: `将永久删除 ${deleted} 个已删除的对话。` },
    },
    attachments: {
      name: { en: 'Chats’ files', zh: '对话中的文件' },
      goes: [
        {
          en: 'The attachments, screenshots, kept downloads and scripts’ files of every chat.',
          zh: '所有对话的附件、截图、留存的下载和脚本生成的文件。',
        },
      ],
      stays: [
        {
          en: 'The chats, with the files’ names and what was read from them. Copies in the workspace or in Downloads.',
          zh: '对话本身，含文件名和已从中读取的内容；工作区和下载文件夹中的副本。',
        },
      ],
    },
    prototypes: {
      name: { en: 'Prototypes', zh: '原型' },
      goes: [{ en: 'Every prototype, with your edits.', zh: '所有原型，含你的修改。' }],
      stays: [
        {
          en: 'The chats that made them, whose steps hold the HTML that the model wrote.',
          zh: '生成它们的对话，其步骤中仍有模型写下的 HTML。',
        },
      ],
    },
    drafts: {
      name: { en: 'Unsent messages', zh: '未发送的消息' },
      goes: [
        {
          en: 'The text and files that wait in every chat’s message box, in open windows too.',
          zh: '所有对话输入框中尚未发送的文字和文件，包括已打开的窗口。',
        },
      ],
    },
    typed: {
      name: { en: 'Recent input and searches', zh: '最近的输入和搜索' },
      goes: [
        {
          en: 'What the ↑ key recalls in the message box, and the recent searches.',
          zh: '输入框中向上键可调出的内容，以及最近的搜索。',
        },
      ],
      stays: [{ en: 'The messages themselves, in their chats.', zh: '对话中的消息本身。' }],
    },
    leftovers: {
      name: { en: 'Leftover files', zh: '残留文件' },
      goes: [
        {
          en: 'Files that no chat or unsent message has, left by a step, import or export that was cut short.',
          zh: '不属于任何对话或未发送消息的文件，由中断的步骤、导入或导出留下。',
        },
      ],
      warning: {
        en: 'An import or upload that is under way will fail.',
        zh: '正在进行的导入或上传将会失败。',
      },
    },
    bodies: {
      name: { en: 'What was sent to models', zh: '发给模型的内容' },
      goes: [
        {
          en: 'The stored copy of each request, which “What was sent” shows.',
          zh: '每个请求的副本，即“实际发送的内容”所显示的。',
        },
      ],
      stays: [
        {
          en: 'The chats, the audit trail’s entries, and what providers have received.',
          zh: '对话、审计记录的条目，以及服务商已收到的内容。',
        },
      ],
      kept: keptByPolicy(),
    },
    trail: {
      name: { en: 'Audit trail', zh: '审计记录' },
      goes: [
        {
          en: 'Every entry of a page read or a model call, and the stored copies of requests.',
          zh: '每条页面访问和模型调用的记录，以及请求的副本。',
        },
      ],
      stays: [{ en: 'The chats, and agentd’s own log.', zh: '对话，以及 agentd 自己的日志。' }],
    },
    usage: {
      name: { en: 'Token counts', zh: '用量数字' },
      goes: [{ en: 'The daily figures under Usage.', zh: '“用量”中每天的数字。' }],
      stays: [
        {
          en: 'Each chat’s own total. A chat that goes on today brings its figure for today back.',
          zh: '各对话自己的总数。今天继续使用的对话会重新计入今天的用量。',
        },
      ],
    },
    workspace: {
      name: { en: 'Workspace files', zh: '工作区文件' },
      goes: [
        {
          en: 'Every file and folder of the browser’s workspace, into its trash.',
          zh: '浏览器工作区中的所有文件和文件夹，移入其回收站。',
        },
      ],
      stays: [{ en: 'Files in agentd’s folders.', zh: 'agentd 文件夹中的文件。' }],
      wayBack: {
        en: 'They can be restored, and take up room, until the trash is cleared.',
        zh: '在回收站清空之前仍可恢复，也仍占用空间。',
      },
    },
    trash: {
      name: { en: 'Workspace trash', zh: '工作区回收站' },
      goes: [
        {
          en: 'Deleted files of the browser’s workspace, and the earlier versions of overwritten ones.',
          zh: '浏览器工作区中已删除的文件，以及被覆盖文件的早期版本。',
        },
      ],
      stays: [{ en: 'agentd’s trash.', zh: 'agentd 的回收站。' }],
      warning: {
        en: 'A run’s Undo can no longer bring those versions back.',
        zh: '运行的“撤销”将无法再恢复这些版本。',
      },
    },
    knowledge: {
      name: { en: 'Knowledge base', zh: '知识库' },
      goes: [
        {
          en: 'Every collection in this browser, with its documents and their index.',
          zh: '本浏览器中的所有集合，含其文档和索引。',
        },
      ],
      stays: [
        {
          en: 'Shared collections, your original files, and passages that chats have cited.',
          zh: '共享的集合、你的原始文件，以及对话引用过的段落。',
        },
      ],
    },
    memory: {
      name: { en: 'Memory', zh: '记忆' },
      goes: [{ en: 'Every memory, archived ones too.', zh: '所有记忆，包括已归档的。' }],
      stays: [{ en: 'What chats were told of them.', zh: '对话中已用到的记忆内容。' }],
    },
    skills: {
      name: { en: 'Skills', zh: '技能' },
      goes: [
        {
          en: 'The skills kept in this browser, with their resources and earlier versions.',
          zh: '保存在本浏览器中的技能，及其资源和历史版本。',
        },
      ],
      stays: [{ en: 'Built-in skills, and those in agentd’s folder.', zh: '内置技能，以及 agentd 文件夹中的技能。' }],
    },
    workflows: {
      name: { en: 'Workflows', zh: '工作流' },
      goes: [
        {
          en: 'The workflows kept in this browser, with their earlier versions.',
          zh: '保存在本浏览器中的工作流及其历史版本。',
        },
      ],
      stays: [
        {
          en: 'Those in agentd’s folder, and the keys that any have sent.',
          zh: 'agentd 文件夹中的工作流，以及各工作流已提交的键。',
        },
      ],
      warning: { en: 'Schedules that run them are paused.', zh: '运行它们的定时任务将被暂停。' },
    },
    once: {
      name: { en: 'Keys that workflows have sent', zh: '工作流已提交的键' },
      goes: [
        {
          en: 'The record of what each workflow has submitted, such as invoice numbers, and the key that you picked for a workflow that names none.',
          zh: '各工作流已提交内容的记录（如发票号），以及你为未指定键的工作流选定的键。',
        },
      ],
      warning: {
        en: 'A workflow can then submit the same thing again, such as a payment, with no warning.',
        zh: '此后工作流可能在没有提醒的情况下重复提交同一内容，例如一笔付款。',
      },
    },
    schedules: {
      name: { en: 'Schedules', zh: '定时任务' },
      goes: [{ en: 'Every schedule. None runs again.', zh: '所有定时任务，之后不再运行。' }],
      stays: [
        {
          en: 'Their chats and inbox entries, and a run that is under way.',
          zh: '它们的对话和收件箱条目，以及正在进行的运行。',
        },
      ],
    },
    watches: {
      name: { en: 'Watches', zh: '页面监视' },
      goes: [{ en: 'Every watch, with its history and its copy of the page.', zh: '所有监视，含其历史和页面副本。' }],
      stays: [{ en: 'Their alerts in the inbox.', zh: '收件箱中的提醒。' }],
    },
    inbox: {
      name: { en: 'Inbox', zh: '收件箱' },
      goes: [{ en: 'Every entry, unread ones too.', zh: '所有条目，包括未读的。' }],
      stays: [{ en: 'Their chats, and runs that wait for you.', zh: '对应的对话，以及等待你回应的运行。' }],
    },
    recording: {
      name: { en: 'Teaching recording', zh: '示范录制' },
      goes: [{ en: 'The recording that is under way or waits to be saved.', zh: '正在进行或等待保存的录制。' }],
      stays: [{ en: 'Workflows that you saved from recordings.', zh: '已从录制保存的工作流。' }],
    },
    grants: {
      name: { en: '“Always” permissions', zh: '“始终允许”的权限' },
      goes: [
        {
          en: 'Everything that you chose to always allow. Outrigger asks again.',
          zh: '你选择始终允许的所有事项，Outrigger 会重新询问。',
        },
      ],
      stays: [{ en: 'What you allowed for one chat or one schedule.', zh: '你仅为某个对话或定时任务允许的事项。' }],
    },
    settings: {
      name: { en: 'Settings, keys and sign-ins', zh: '设置、密钥和登录信息' },
      goes: [
        {
          en: 'Providers with their API keys, sign-ins, assistants and saved prompts. Every other setting goes back to its default.',
          zh: 'AI 服务及其 API 密钥、登录信息、助手和保存的提示词。其余设置恢复为默认值。',
        },
      ],
      stays: [
        {
          en: 'The language, paired daemons with their MCP servers, and what a policy sets.',
          zh: '语言、已配对的 agentd 及其 MCP 服务器，以及策略设定的内容。',
        },
      ],
      warning: {
        en: 'Masking goes off, and blocked sites get the toolbar again.',
        zh: '脱敏将关闭，已屏蔽的网站会重新出现工具栏。',
      },
    },
  };
}
