package classify

import (
	"outrigger/shared/daemon"
	"outrigger/shared/i18n"
)

// finding is a reason not to run a command unasked.
type finding struct {
	level daemon.Level
	why   i18n.Text
}

func deny(en, zh string) *finding    { return &finding{daemon.LevelDeny, i18n.T(en, zh)} }
func confirm(en, zh string) *finding { return &finding{daemon.LevelConfirm, i18n.T(en, zh)} }

var (
	wipes        = deny("It would wipe a system or home folder.", "它会清空系统文件夹或主目录。")
	erasesDisk   = deny("It would format or overwrite a disk.", "它会格式化或覆写磁盘。")
	forkBomb     = deny("It would start processes without end.", "它会无休止地创建进程。")
	runsDownload = deny("It would run a download without anyone reading it first.", "它会直接运行未经查看的下载内容。")
	reachesOwn   = deny("It names agentd's own settings or tokens.", "它涉及 agentd 自身的设置或令牌。")

	unresolved   = confirm("Part of it is only known once it runs.", "它的部分内容要到运行时才能确定。")
	unreadable   = confirm("It could not be read as a shell command.", "无法将它解析为 shell 命令。")
	inlineCode   = confirm("It runs code that cannot be checked.", "它会运行无法检查的代码。")
	steers       = confirm("It changes how later commands are found or read.", "它会改变后续命令的查找或解析方式。")
	elevates     = confirm("It runs with another user's or an administrator's rights.", "它会以其他用户或管理员的权限运行。")
	installs     = confirm("It installs or removes software for the whole computer or account.", "它会为整台电脑或整个账户安装或卸载软件。")
	changesModes = confirm("It changes the permissions or owner of a whole folder.", "它会更改整个文件夹的权限或所有者。")
	forcesPush   = confirm("It can overwrite or delete history on a remote.", "它可能覆盖或删除远程仓库的历史。")
	discards     = confirm("It discards work that cannot be brought back.", "它会丢弃无法恢复的内容。")
	outside      = confirm("It changes or deletes files outside its folder.", "它会更改或删除所在文件夹之外的文件。")
	system       = confirm("It controls the system, its services or other programs.", "它会控制系统、系统服务或其他程序。")
	remote       = confirm("It acts on another computer, or publishes something.", "它会操作另一台电脑或对外发布内容。")
	onWindows    = confirm("On Windows, every command needs confirmation.", "在 Windows 上，每条命令都需要确认。")
)

func (f *finding) class(place Place) daemon.Class {
	if f == nil {
		return daemon.Class{Level: daemon.LevelAllow, Cwd: place.Cwd}
	}
	return daemon.Class{Level: f.level, Reason: f.why.En, Why: &f.why, Cwd: place.Cwd}
}
