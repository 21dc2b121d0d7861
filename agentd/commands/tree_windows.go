package commands

import (
	"os/exec"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"outrigger/agentd/classify"
)

var classifyForShell = classify.PowerShell

func shellFor(command string) *exec.Cmd {
	return exec.Command("powershell.exe", "-NoProfile", "-NonInteractive", "-Command", "[Console]::OutputEncoding = [Text.Encoding]::UTF8; "+command)
}

// StartTree starts the shell in a job, which every process that it starts joins. Windows ends the job with this process.
func StartTree(shell *exec.Cmd) (end func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	end = func() { _, _ = windows.TerminateJobObject(job, 1), windows.CloseHandle(job) }
	shell.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	// The address is passed as a number, which would not follow a stack that moves.
	var pinned runtime.Pinner
	pinned.Pin(&limits)
	defer pinned.Unpin()
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = shell.Start()
	}
	if err == nil {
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
