package preselect

import (
	"cmp"
	"strings"
)

const longestChineseWord = 4

// Each group's words count as its first. This is how a request in Chinese finds a tool described in English.
const (
	verbGroups = `create add new make put write save insert schedule 创建 新建 新增 添加 建立 加 建 写 保存
		get read view show fetch retrieve detail check 获取 查看 读取 详情 显示
		list enumerate 列出 列表 哪些
		search find query lookup 搜索 查找 查询 检索 搜 找 查
		update edit change set modify rename 更新 修改 编辑 设置 改
		delete remove kill cancel destroy 删除 移除 取消 删
		send post reply share 发送 回复 分享 发
		run execute 运行 执行`
	nounGroups = `message 消息
		email mail inbox 邮件
		calendar agenda 日历
		event appointment 日程 事件
		meeting 会议
		document doc 文档
		file 文件
		folder directory 文件夹 目录
		note 笔记
		task todo 任务 待办
		issue bug 缺陷
		ticket 工单
		repository repo 仓库
		branch 分支
		commit 提交
		release 发布
		project 项目
		comment 评论
		channel 频道
		user 用户
		contact 联系人
		customer client 客户
		order 订单
		product 商品 产品
		invoice bill 发票 账单
		payment 支付 付款
		refund 退款
		database db 数据库
		table 表格
		report 报告 报表
		image picture photo 图片 照片
		video 视频
		card 卡片
		board 看板
		page webpage 页面 网页
		error 错误 报错
		log 日志
		deployment deploy 部署
		command shell terminal 命令 终端
		memory remember 记忆 记住
		weather 天气
		map 地图
		route 路线
		stock 股票
		news 新闻
		translate translation 翻译
		time 时间`
)

var (
	synonyms = groups(verbGroups + "\n" + nounGroups)
	// filler says nothing of a tool.
	filler = set(`mcp an the this that these those it its me my we our you your they their of to in on at by for from with as into
		and or but if then so not no is are was were be been do does did can could would will should have has had what which who how when where why
		please thanks there here all any some one about up out just also only more much many
		的 了 吗 呢 吧 把 在 是 我 你 请 帮 给 和 里 这个 那个 一个 一下 什么 怎么 可以 所有 然后 谢谢`)
	// everyday terms come up in any talk of browsing. They tell tools apart, but never show that one is needed.
	everyday = set(`create get list search update delete send run open close page tab site browser click text content title name
		data info task time use tool go next first last id`)
)

func termOf(word string) string { return cmp.Or(synonyms[word], word) }

func groups(lines string) map[string]string {
	first := map[string]string{}
	for line := range strings.Lines(lines) {
		words := strings.Fields(line)
		for _, word := range words {
			first[stem(word)] = stem(words[0])
		}
	}
	return first
}

func set(words string) map[string]bool {
	has := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		has[stem(word)] = true
	}
	return has
}
