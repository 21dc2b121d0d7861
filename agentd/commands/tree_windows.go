package commands

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"

	"outrigger/agentd/classify"
)

var classifyForShell = classify.PowerShell

func shellFor(command string) *exec.Cmd {
	return exec.Command("powershell.exe", "-NoProfile", "-NonInteractive", "-Command", "[Console]::OutputEncoding = [Text.Encoding]::UTF8; "+command)
}

// StartTree starts the shell in a job, which every process that it starts joins.
func StartTree(shell *exec.Cmd) (end func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	end = func() { _, _ = windows.TerminateJobObject(job, 1), windows.CloseHandle(job) }
	shell.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if err = shell.Start(); err == nil {
		// PowerShell takes far longer to reach the command than this takes.
		_ = shell.Process.WithHandle(func(handle uintptr) { err = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
		if err != nil {
			_ = shell.Process.Kill()
		}
	}
	if err != nil {
		end()
	}
	return end, err
}
