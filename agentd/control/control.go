// Package control serves the routes about the daemon itself: pairing, status, allowed folders and logs.
package control

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"runtime"
	"time"

	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

// Register adds the routes of a daemon that starts now.
func Register(s *server.Server, version string) {
	registerPairing(s)
	registerFolders(s)
	registerAgents(s)
	started := time.Now()
	server.Handle(s, daemon.Status, func(context.Context, daemon.None) (daemon.StatusReply, error) {
		return status(version, started), nil
	})
	server.Handle(s, daemon.StatusDetail, func(context.Context, daemon.None) (daemon.DetailReply, error) {
		return detail(s, status(version, started)), nil
	})
	server.Handle(s, daemon.Heartbeat, func(context.Context, daemon.None) (daemon.HeartbeatReply, error) {
		return daemon.HeartbeatReply{Time: time.Now().UnixMilli()}, nil
	})
	server.Handle(s, daemon.QueryLogs, func(_ context.Context, request daemon.LogsRequest) (daemon.LogsReply, error) {
		return s.Audit.Query(request)
	})
}

// Platform names the operating system as Node.js does, which is what the routes promise.
func Platform() string {
	if runtime.GOOS == "windows" {
		return "win32"
	}
	return runtime.GOOS
}

func status(version string, started time.Time) daemon.StatusReply {
	_, noRipgrep := exec.LookPath("rg")
	names := map[string]string{"linux": "Linux", "darwin": "macOS", "windows": "Windows"}
	return daemon.StatusReply{
		Version: version, Protocol: daemon.Protocol, Running: true, StartedAt: started.UnixMilli(),
		Platform: Platform(), PlatformName: cmp.Or(names[runtime.GOOS], runtime.GOOS), Arch: runtime.GOARCH,
		SearchTools: daemon.SearchTools{Rg: noRipgrep == nil},
	}
}

func detail(s *server.Server, status daemon.StatusReply) daemon.DetailReply {
	config := s.Config.Get()
	hostname, _ := os.Hostname()
	home, _ := os.UserHomeDir()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return daemon.DetailReply{
		Version: status.Version, Platform: status.Platform, PlatformName: status.PlatformName, Arch: status.Arch,
		SearchTools: status.SearchTools, StartedAt: status.StartedAt,
		PID: os.Getpid(), Hostname: hostname, HomeDir: home, Shell: cmp.Or(os.Getenv("SHELL"), os.Getenv("ComSpec")),
		Workdir: config.Workdir, AllowedPaths: config.Folders(), PairCodeTTL: config.PairCodeTTL,
		CommandTimeout: config.CommandTimeout, FileMaxSize: config.FileMaxSize, UploadMaxSize: daemon.MaxUploadBytes,
		RunningProcesses: s.RunningProcesses(), CanUpdate: config.UpdateURL != "" && config.UpdatePublicKey != "",
		ResourceUsage: daemon.ResourceUsage{
			MemoryBytes: memory.Sys - memory.HeapReleased, UptimeSeconds: (time.Now().UnixMilli() - status.StartedAt) / 1000,
		},
	}
}
