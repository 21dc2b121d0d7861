package catalog

import "outrigger/shared/i18n"

func commandTools() []*Tool {
	return family("files", InCore,
		&Tool{
			Name:        AgentExec,
			Description: "Run a bash command (PowerShell on Windows) on the user's computer, in the workspace or cwd. It gets no input, and all that it starts ends with it.",
			Keywords: "shell/terminal/bash/powershell/command-line/git/npm/pip/pytest/ffmpeg/sudo/compile, run/execute command/test/build/program/python/script/ls, install package/dependency, " +
				"终端/命令行/编译, 运行/执行/跑 命令/脚本/测试/程序/构建, 安装 依赖/包",
			NeedsDaemon: true,
			Params:      []Param{str("command").required(), str("cwd"), integer("timeoutMs")},
			Rule:        Rule{Label: i18n.T("Run", "运行"), Effect: Sensitive, OnWorkspace: true, Sends: true, Shows: []string{"command", "cwd"}},
		},
	)
}
