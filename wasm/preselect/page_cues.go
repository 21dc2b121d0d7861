package preselect

import (
	"regexp"
	"strings"
	"sync"
)

// cues are the kinds of wording that AboutPage weighs, each in English and Chinese.
type cues struct {
	// thePage names it outright, and control names a part of it.
	thePage, control *regexp.Regexp
	// pointing is "this" or "it", and emptyPronoun a use of those that points at nothing.
	pointing, emptyPronoun *regexp.Regexp
	// operation is an order to do what one does in an application.
	operation *regexp.Regexp
	// question opens a message in which a later verb is no order.
	question *regexp.Regexp
	// record is a kind of thing that applications list, and particular shows that certain ones are meant.
	record, particular *regexp.Regexp
	// detail is "the price" or "the author", which is the page's unless it is ofSomethingElse.
	detail, ofSomethingElse *regexp.Regexp
	// lacksSubject makes no sense without something in view.
	lacksSubject *regexp.Regexp
	// These speak against the page. service captures a name.
	elsewhere, service, general, coding, textWork *regexp.Regexp
}

// oneOf matches any of the words. A hyphen within one stands for a space too.
func oneOf(words string) string {
	return "(?:" + strings.ReplaceAll(strings.Join(strings.Fields(words), "|"), "-", "[ -]") + ")"
}

func word(words string) string { return `\b` + oneOf(words) + `\b` }

func noun(words string) string { return `\b` + oneOf(words) + `(?:e?s)?\b` }

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

const (
	// opening is where an order can start, with the courtesies that may come first.
	opening = `(?:^|[.,;!?:] |\n| and | then )(?:(?:please|now|ok|okay|also|just|first|then|go ahead and|(?:can|could|would|will) you|i(?: want| need| would like|'d like)(?: you)? to|help me|let's),? )*(?:(?:\w+ ){1,3}(?:asked|asks|told|wants|needs) (?:us|me) to )?`
	// openingZh is the same in Chinese.
	openingZh = `(?:^|[，。；！？：,\n ]|并且?|然后|再)(?:请|麻烦|帮我|帮忙|给我|替我|你|先|现在|我想|我要|批量|全部|都)*`
	// aFewWords may stand between a determiner and its noun.
	aFewWords = ` (?:[\w'#-]+ ){0,2}`

	pageNouns    = `page webpage site website tab screen article post thread form listing video repo repository dashboard`
	controlNouns = `button link field box checkbox dropdown drop-down menu dialog popup pop-up modal banner sidebar header footer toggle slider tab form
		table grid column row chart graph section paragraph heading page editor option filter article cart basket iframe widget`
	recordNouns = `issue ticket order invoice customer client user member account record entry entrie item product task card comment review reviewer
		message email mail notification pr pull-request merge-request commit branch release milestone label project job candidate applicant booking
		reservation payment transaction subscription contact lead employee row post event alert build shipment expense request
		listing submission contributor repo repository report`
	states = `open closed pending overdue unpaid paid unread unassigned assigned active inactive failed failing cancelled canceled shipped blocked
		archived selected listed shown due waiting latest newest oldest`
	details = `price cost total subtotal balance rating author deadline due-date status policy shipping delivery warranty discount fee quantity
		conclusion argument gist takeaway key-point main-point main-idea requirement spec specification ingredient instruction error warning
		opening-hour phone-number address title description amount salary`
	operations = `click press tap tick untick uncheck toggle select deselect choose pick fill type enter submit scroll drag hover expand collapse
		close reopen assign unassign reassign label tag mark flag star unstar pin unpin lock unlock approve reject decline accept dismiss merge
		archive restore delete remove rename edit update change set reset clear move reorder sort filter enable disable activate deactivate
		turn-on turn-off switch add append insert attach upload download export import save publish unpublish post reply comment forward send
		invite register sign-in sign-up sign-out log-in log-out login logout log-me sign-me subscribe unsubscribe follow unfollow like-(?:the|all|every) upvote
		buy order purchase pay book reserve refund cancel confirm apply check-out checkout commit duplicate replace increase decrease raise lower
		highlight hide play pause mute open go-to go-back navigate show-only extract scrape resolve transfer grant revoke promote ban block fork
		rate reduce preview dislike downvote withdraw rerun retry refresh reload give-the`
	genres = `poem haiku limerick sonnet song story essay joke riddle letter speech toast slogan recipe itinerary routine workout plan
		packing-list function script program regex query algorithm`

	pageNounsZh = `页面 网页 网站 站点 文章 表单 表格 帖子 视频 仓库 列表 界面`
	recordsZh   = `订单 工单 问题单 发票 账单 客户 用户 成员 账号 账户 记录 条目 商品 任务 卡片 评论 评价 消息 邮件 通知 请求 分支 里程碑 标签 项目 职位
		候选人 预订 交易 联系人 员工 库存 issue`
	operationsZh = `点击 点一下 点开 点赞 单击 双击 按下 勾选 勾上 取消 选择 选中 填写 填入 填上 输入 提交 滚动 往下 往上 拖 展开 收起 关闭 关掉 重新打开 打开 指派 分配
		标记 置顶 锁定 批准 审核通过 审批 驳回 拒绝 同意 接受 合并 归档 恢复 删除 删掉 移除 重命名 编辑 更新 修改 更改 设置 重置 清空 移动 排序 筛选 过滤 启用 禁用
		停用 开启 切换 添加 新增 新建 创建 加入 加上 插入 上传 下载 导出 导入 保存 发布 回复 转发 发送 邀请 注册 报名 登录 退出 订阅 关注 收藏 购买 下单 付款 支付
		预订 退款 确认 申请 结算 替换 高亮 隐藏 播放 暂停 提取 抓取 返回 翻到`
)

// pageCues compiles them at first use, which keeps that out of the worker's start.
var pageCues = sync.OnceValue(func() cues {
	return cues{
		thePage: anyOf(
			word(`this these current`)+aFewWords+noun(pageNouns), word(`on in from`)+` (?:the|my) `+word(`page screen site`), word(`looking-at on-screen`),
			oneOf(`这个? 这[篇张份条] 当前 本 此 该`)+oneOf(pageNounsZh), oneOf(`这一?页 本页 此页 当前页 本文 文中 这篇 页面[上里中] 网页[上里中] 屏幕上`)),
		control: anyOf(
			word(`the this that these my which what`)+aFewWords+noun(controlNouns),
			oneOf(`按钮 输入框 搜索框 下拉 复选框 单选 菜单 弹窗 对话框 侧边栏 页面 表单 链接 购物车 [上下]一[页步] 第.{1,3}[行列段页条项] 那一?栏 字段 选项 图表`)),
		pointing: anyOf(word(`this these those it its here above`), word(`do does did are`)+` they\b`, oneOf(`这 它 上面 此处`)),
		emptyPronoun: anyOf(
			`\bthis `+word(`year month week weekend morning afternoon evening summer winter spring autumn fall time century`),
			word(`is was would will`)+` it (?:\w+ ){1,3}`+word(`to that if when`), `\bit(?:'s| is| was) (?:\w+ ){1,2}`+word(`to that`),
			word(`time day date`)+` is it\b`, word(`it-take does-it-mean-to it-rain it-snow got-it how's-it-going how-is-it-going`),
			word(`how why when where`)+` (?:\S+ ){4,}`+word(`it its`),
			`这个?`+oneOf(`周末 星期 周 月 季度 夏天 冬天 世界 几天 些年`)),
		operation: anyOf(
			opening+word(operations), opening+word(`create make file new start`)+aFewWords+`(?:\w+ )?`+noun(recordNouns+` repo repository folder page group`),
			word(`should-be needs-to-be`)+` (?:\d|_)`, `#\d+`,
			openingZh+oneOf(operationsZh), `[把将给].*`+oneOf(operationsZh+` 改 设为 设成 标为 移到 换成 调到 调成`), oneOf(`改成 改为 设为 设置[为成] 标记?为`),
			`按.+排`, `^\S{2,6}[填选]\S`),
		question: anyOf(`^` + word(`what who how why when which explain describe`)),
		record:   anyOf(noun(recordNouns), word(states+` first last`)+` ones?\b`, oneOf(recordsZh)),
		particular: anyOf(
			word(`the my our all every each which any how-many`)+aFewWords+noun(recordNouns), word(states), opening+word(`show list find get count`), noun(recordNouns)+` #?\d`,
			oneOf(`多少 几[个条笔封张] 哪 所有 全部 我的 最新 最近 最早 [未已待没] 逾期 查 找 列出 里 \d`)),
		detail: anyOf(
			word(`the my`)+aFewWords+noun(details), word(`in-stock how-much-is-shipping`),
			oneOf(`作者 价格 运费 总额 总价 合计 余额 评分 截止 状态 结论 要点 主要观点 主要内容 保修 优惠 退货 有货`)),
		ofSomethingElse: anyOf(noun(details)+` of `, quoteMark+` ?的`),
		lacksSubject: anyOf(
			opening+word(`summari[sz]e sum-up summary translate proofread explain`)+`(?: `+word(`please briefly for-me (?:in|into|to)-\w+`)+`)*\W*$`,
			word(`tl;?dr`), word(`why`)+` can'?t i\b`, word(`where`)+` (?:do|can) i `+word(operations), `^how much\W*$`,
			`^(?:请|帮我|简单)*`+oneOf(`总结 概括 摘要 翻译 解释 归纳`)+`(?:一下|下|[成为].{1,3}[文语])?[\pP\s]*$`, `^多少钱`, oneOf(`讲了什么 说了什么 讲的是什么`)),
		elsewhere: anyOf(
			word(`open go-to visit browse navigate-to load on at from search check fetch call read`)+` `+siteMark, `^`+siteMark,
			oneOf(`打开 访问 去 到 在 请求`)+`(?:一下)? ?`+siteMark,
			word(`workspace my-computer terminal shell directory the-web the-internet online browsing-history my-history bookmarks? clipboard new-tab tabs
				(?:latest|recent|breaking)-(?:news|headlines) remember remind-me timer alarm knowledge-base`), word(`my the`)+aFewWords+`folder\b`, `(?:^| )(?:~|\.{0,2})/\w+`, opening+word(`run execute install google`),
			oneOf(`工作区 文件夹 终端 命令 我的电脑 本地文件 浏览记录 历史记录 书签 剪贴板 标签页 记住 提醒我 闹钟 知识库 最新新闻 上网 网上 联网 百度一下 谷歌一下 搜索一下 搜一下`)),
		service: anyOf(
			word(`on in to at from open search visit`)+` (`+oneOf(`google gmail youtube amazon ebay wikipedia reddit twitter linkedin facebook instagram github gitlab
				slack notion jira trello kayak airbnb spotify netflix bing`)+`)\b`,
			oneOf(`打开 去 到 在 用 上`)+` ?(`+oneOf(`百度 淘宝 京东 拼多多 微博 知乎 豆瓣 微信 钉钉 飞书 抖音 小红书 携程 谷歌 b站 github slack`)+`)`),
		general: anyOf(
			opening+word(`write compose draft create make give generate tell suggest invent`)+`(?: me| us)? (?:an?|some|\d+|two|three|five|ten) (?:[\w-]+ ){0,3}`+noun(genres+` name idea tip example`),
			opening+word(`list name choose pick send-me`)+` `+word(`an? some \d+ two three four five ten`),
			opening+word(`recommend brainstorm imagine pretend define calculate solve prove convert plan teach change-my-mind`),
			opening+word(`write compose draft implement develop`)+` an? `, word(`how-to how-(?:do|can|should|would)-(?:i|you|we|one) difference-between best-way what-(?:is|are)-an? what's-an? should-i weather
				what-if why-(?:do|does|might|would)-(?:some-?)?(?:one|people) in-the-world on-earth globally worldwide in-history`),
			`\d ?(?:[+*×÷^=]|times|plus|minus|divided by|% of) ?\d`, opening+`(?:add|multiply|divide|subtract) [\d.,]+ (?:and|to|by|from) \d`,
			oneOf(`什么是 是什么意思 如何 怎样 怎么[做用才学写] 区别 推荐 天气 笑话 介绍一下 等于 计算 方法 制定`), openingZh+`[写编想](?:一|个|几|首|篇|封|段)`),
		coding: anyOf(word(`in with using an?`)+` `+word(`python javascript typescript java rust golang css html sql bash react regex excel`), `\bc(?:\+\+|#)`,
			word(`git npm pip docker`)+` \w`, `[用在] ?`+oneOf(`python javascript java go rust css sql git`), oneOf(`算法 正则`)),
		textWork: anyOf(
			word(`translate rewrite rephrase paraphrase proofread correct fix debug improve shorten summari[sz]e explain classify convert mean following`),
			word(`make sort`)+` `+word(`this these`), oneOf(`翻译 润色 改写 修改这 总结 解释 这句 这段 以下 下面`)),
	}
})
