// Results are worded for the model, in English, and stored so. These say in Chinese what the user needs of them.

/** Words of a result, and what they mean. `$1` is what the first group matched. */
export type Meaning = [words: RegExp, chinese: string];

/** Why a call did not succeed. The first that fits is given. */
export const causes: Meaning[] = [
  [/Refused in part/, '部分请求已发出，最后一个请求被拦下。'],
  [/a request that this set off was held back/, '这一步触发的请求被拦下，没有发出。'],
  [/user (has already )?denied/, '你拒绝了这一步，没有执行。'],
  [/did not approve this within (\d+) s/, '$1 秒内没有得到批准，没有执行。'],
  [/organisation/, '你所在组织的策略不允许这一步。'],
  [/read.only mode/i, '只读模式下不能做更改。'],
  [/is switched off here/, '此工具已关闭。'],
  [/never made twice/, '之前已经做过这一步，不会重复执行。'],
  [/never runs this command/, 'agentd 禁止运行此命令。'],
  [/A masked value goes only/, '脱敏的内容只能发往它的来源网站。'],
  [/a call before it did not succeed/, '前一步没有成功，所以没有执行。'],
  [/user (took|has taken) over/, '你已接管，所以没有执行。'],
  [/the run ended first|Stopped before anything|user stopped/, '任务已停止，这一步没有执行。'],
  [/Ended before it finished/, '这一步尚未完成，任务就结束了。'],
  [/no word came of it/, '请求已发出，但没有收到回应。请先到网站上确认，再决定是否重试。'],
  [/the run was interrupted/, '任务在这一步中途被打断，无法确定是否已生效，也没有重试。'],
  [/did not reach the server/, '操作已完成，但请求没有到达服务器。'],
  [/No visible field has that label/, '页面上找不到这个输入框。'],
  [
    /No visible element|Nothing matches that selector|Nothing is in such a|is not on the page/,
    '页面上找不到要操作的元素。',
  ],
  [/There is no ref|from an earlier page|names something else|no longer on the page/, '页面已变化，原来的元素不在了。'],
  [/(\d+) elements match/, '有 $1 个元素符合，无法确定是哪一个。'],
  [/Several (elements|values) fit/, '有多处符合，无法确定是哪一个。'],
  [/behind the open dialog/, '目标被打开的对话框挡住了。'],
  [/\bcovered\b/, '目标被遮挡或一直在移动，没有操作到。'],
  [/is disabled/, '目标已被禁用。'],
  [/did not take it|took none of the text|saw no typing|takes no value/, '页面没有接受这次输入。'],
  [/No visible .* found/, '页面上没有找到要提取的内容。'],
  [/tab (has moved|has left|went to)/, '标签页已转到别的页面，所以没有执行。'],
  [/is not open\.|The tab is closed|no tab (to work in|open)/, '要操作的标签页没有打开。'],
  [/not responding|stopped answering/, '页面没有响应。'],
  [/does not let extensions/, 'Chrome 不允许扩展读取或操作此页面。'],
  [/did not load/, '页面没有加载成功。'],
  [/debugger.* unavailable/, '这一步需要调试器，但此处无法使用。'],
  [/HTTP (\d{3})/, '服务器返回了 HTTP $1。'],
  [/script threw/, '脚本出错，出错前所做的更改依然有效。'],
  [/is (larger|longer) than|is over \d|too (large|long)/, '内容超过了大小上限。'],
  [/no longer stored/, '该文件已不在存储中。'],
  [/cannot be read|could not be read/, '无法读取该内容。'],
  [/Nothing was saved|was not saved|[Nn]o file was made/, '文件没有保存。'],
  [/timed out|took (longer|more) than/i, '超过了时间上限。'],
  [/no (such )?tool|is not available/i, '模型调用了不存在或不可用的工具。'],
  [/correct the (call|plan)|is required|^Error: ([Gg]ive|Name) |output limit/, '模型给出的参数有误，没有执行。'],
];

/** Why a plan did not run a subtask. */
export const excuses: Meaning[] = [
  [/the plan is rolling back/, '计划正在回滚，所以没有执行。'],
  [/its condition does not hold/, '条件不成立，所以没有执行。'],
  [/its condition could not be judged/, '无法判断条件是否成立，所以没有执行。'],
  [/what it depends on was not run/, '它依赖的子任务没有执行。'],
  [/a subtask that it depends on failed/, '它依赖的子任务失败了，所以没有执行。'],
];

/** What else a result reports, whatever its outcome. All that fit are given. */
export const events: Meaning[] = [
  [/A new page loaded/, '已打开新页面。'],
  [/Opened tab \d|Tab \d+ opened/, '已打开新标签页。'],
  [/Closed tab \d|The tab closed/, '标签页已关闭。'],
  [/The page is (still )?loading/, '页面仍在加载。'],
  [/The page did not load \((\S+)\)/, '页面加载失败（$1）。'],
  [/Unconfirmed: no change shows/, '页面上没有看到变化，无法确认是否已生效。'],
  [/No other change shows/, '页面的文字和控件没有其他变化。'],
  [/A request is still under way/, '还有请求尚未完成。'],
  [/A download is still arriving/, '下载仍在进行。'],
  [/The page asks for a file/, '页面要求选择文件。'],
  [/the input was simulated/, '调试器不可用，输入是模拟的，有些页面会忽略。'],
  [/That led to (\S+), which/, '随后转到了 $1，此对话无权读取该网站。'],
  [/^HTTP (\d{3})\./, '服务器返回了 HTTP $1。'],
  [/^(Nothing matches\.|No visible \w+ found\.)/, '没有找到符合的内容。'],
  [/^(?:Results|Passages found|(?:Messages|Memories) that match): (\d+)/, '找到 $1 条。'],
  [/^Web tabs open: (\d+)/, '共有 $1 个网页标签页。'],
  [/Subtasks: (\d+) done, (\d+) failed, (\d+) not run/, '子任务：完成 $1 个，失败 $2 个，未执行 $3 个。'],
  [/^Saved as "(.+?)"/, '已保存为“$1”。'],
  [/^The user answered/, '你已回答。'],
  [/^The user chose not to answer|^No answer in/, '没有得到回答。'],
  [/^The user is shown a card|^The draft is shown/, '已显示给你，确认后才会保存。'],
];
