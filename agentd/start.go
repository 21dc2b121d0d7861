package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"outrigger/agentd/auth"
	"outrigger/agentd/browsers"
	"outrigger/agentd/config"
	"outrigger/agentd/instance"
	"outrigger/agentd/lifecycle"
	"outrigger/agentd/server"
	"outrigger/agentd/trash"
	"outrigger/shared/daemon"
)

func startCommand(home string) *cobra.Command {
	var background bool
	start := command("start", "Run the daemon", 0, func(cmd *cobra.Command, _ []string) error {
		port, err := portToUse(cmd, home)
		if err != nil {
			return err
		}
		if background {
			return startInBackground(cmd, home, port)
		}
		return run(cmd, home, port)
	})
	start.Flags().BoolVarP(&background, "background", "b", false, "keep running after this terminal closes")
	return withPortFlag(start)
}

func withPortFlag(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Uint16P("port", "p", 0, "listen on this port instead of the configured one; 0 picks a free one")
	return cmd
}

func portToUse(cmd *cobra.Command, home string) (int, error) {
	store, err := config.Open(home)
	if err != nil {
		return 0, err
	}
	if !cmd.Flags().Changed("port") {
		return store.Get().Port, nil
	}
	port, err := cmd.Flags().GetUint16("port")
	return int(port), err
}

// ownProgram must be asked before an update, after which the system names the file that was replaced.
func ownProgram() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(program)
}

func startInBackground(cmd *cobra.Command, home string, port int) error {
	if record, found := instance.Find(home); found {
		return instance.AlreadyRunning(record)
	}
	program, err := ownProgram()
	if err != nil {
		return err
	}
	record, err := instance.Spawn(program, home, port)
	if err == nil {
		cmd.Printf("agentd %s is listening on %s, in the background (PID %d).\n%s\n", version, record.URL(), record.PID, pairingHint)
	}
	return err
}

const pairingHint = "To pair a browser, run `agentd paircode` and enter the code in Outrigger's options."

func run(cmd *cobra.Command, home string, port int) error {
	program, err := ownProgram()
	if err != nil {
		return err
	}
	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	for {
		if port, err = serve(ctx, cmd, home, program, port); !errors.Is(err, lifecycle.ErrRestart) || ctx.Err() != nil {
			return err
		}
		if err = instance.Replace(program, home, port); err == nil {
			return nil
		}
		cmd.PrintErrf("agentd: %s could not be started (%v), so this version carries on.\n", program, err)
	}
}

// serve holds the data folder until it is told to stop or restart, and returns the port that it had.
func serve(ctx context.Context, cmd *cobra.Command, home, program string, port int) (int, error) {
	lock, err := instance.Acquire(home)
	if err != nil {
		return 0, err
	}
	defer lock.Release()
	if err := errors.Join(auth.NewTokens(home).RefuseNewer(), trash.RefuseNewer(home), browsers.RefuseNewer(home)); err != nil {
		return 0, err
	}
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return 0, fmt.Errorf("port %d is taken or not permitted (%s); stop the program that has it, such as AI Helper's daemon, "+
			"or pick another with `agentd start --port N`", port, err.Error())
	}
	defer listener.Close()
	port = listener.Addr().(*net.TCPAddr).Port

	s, err := server.New(home)
	if err != nil {
		return 0, err
	}
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	lifecycle.Register(s, program, version, end)
	if err := errors.Join(register(s), lock.Publish(port, port != s.Config.Get().Port)); err != nil {
		return 0, err
	}
	s.Audit.Info(ctx, daemon.LogSystem, "start", "version", version, "port", port)
	cmd.Printf("agentd %s is listening on http://%s\n", version, listener.Addr())
	if len(s.Tokens.List()) == 0 {
		cmd.Println(pairingHint)
	}
	err = s.Serve(ctx, listener)
	s.Audit.Info(ctx, daemon.LogSystem, "stop")
	if errors.Is(context.Cause(ctx), lifecycle.ErrRestart) {
		return port, lifecycle.ErrRestart
	}
	return port, err
}
