package commands

import (
	"os"
	"os/exec"
	"path/filepath"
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

// throughShim points the command at what Windows can start, and returns its line if that must be written by hand.
func throughShim(command *exec.Cmd) (line string, err error) {
	if command.Err != nil {
		return "", command.Err
	}
	path := command.Path
	if !filepath.IsAbs(path) {
		path = filepath.Join(command.Dir, path)
	}
	if path, err = filepath.Abs(path); err == nil {
		// This adds the ending, which a full path may lack too.
		path, err = exec.LookPath(path)
	}
	if err != nil {
		return "", err
	}
	system, err := windows.GetSystemDirectory()
	if err != nil {
		return "", err
	}
	launch, err := launchOnWindows(path, command.Args[1:], system, func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	})
	command.Path, command.Args = launch.program, append([]string{launch.program}, launch.args...)
	return launch.line, err
}

// StartTree starts the shell in a job, which every process that it starts joins. Windows ends the job with this process.
func StartTree(shell *exec.Cmd) (end func(), err error) {
	line, err := throughShim(shell)
	if err != nil {
		return nil, err
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	end = func() { _, _ = windows.TerminateJobObject(job, 1), windows.CloseHandle(job) }
	shell.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW, CmdLine: line}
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
		// A shell takes far longer to reach the command than this takes.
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
