package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"outrigger/agentd/auth"
	"outrigger/agentd/client"
	"outrigger/agentd/instance"
	"outrigger/shared/daemon"
)

const (
	terminalName = "Terminal"
	patience     = 10 * time.Second
)

var errNotRunning = errors.New("not running; start it with `agentd start -b`")

// ask calls the running daemon with a token that lasts for this one call.
func ask[Reply any](home string, route daemon.Route[daemon.None, Reply], limit time.Duration) (reply Reply, err error) {
	record, found := instance.Find(home)
	if !found {
		return reply, errNotRunning
	}
	tokens := auth.NewTokens(home)
	token, id, err := tokens.Issue(daemon.TokenInfo{Name: terminalName, Kind: daemon.TerminalToken})
	if err != nil {
		return reply, err
	}
	defer func() { _ = tokens.Revoke(id) }()
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	reply, err = client.Call(ctx, client.Client{URL: record.URL(), Token: token}, route, daemon.None{})
	if ctx.Err() != nil {
		err = fmt.Errorf("process %d does not answer on %s; try `agentd restart`", record.PID, record.URL())
	}
	return reply, err
}

func stopCommand(home string) *cobra.Command {
	return command("stop", "Stop the daemon and the commands that it runs", 0, func(cmd *cobra.Command, _ []string) error {
		return stop(cmd, home)
	})
}

func stop(cmd *cobra.Command, home string) error {
	record, found := instance.Find(home)
	if !found {
		cmd.Println("agentd is not running.")
		return nil
	}
	// Whatever the reply, what counts is that it ends.
	_, _ = ask(home, daemon.Shutdown, patience)
	if instance.AwaitEnd(home, patience) {
		cmd.Println("agentd has stopped.")
		return nil
	}
	cmd.Printf("agentd (PID %d) did not stop when asked, so it is being killed.\n", record.PID)
	return instance.Kill(home, record.PID)
}

func restartCommand(home string) *cobra.Command {
	return withPortFlag(command("restart", "Stop the daemon, and start it in the background", 0, func(cmd *cobra.Command, _ []string) error {
		port, err := portToUse(cmd, home)
		if err != nil {
			return err
		}
		if record, _ := instance.Find(home); record.OwnPort && !cmd.Flags().Changed("port") {
			port = record.Port
		}
		if err := stop(cmd, home); err != nil {
			return err
		}
		return startInBackground(cmd, home, port)
	}))
}

func statusCommand(home string) *cobra.Command {
	return command("status", "Describe the running daemon, or exit with 1", 0, func(cmd *cobra.Command, _ []string) error {
		record, _ := instance.Find(home)
		detail, err := ask(home, daemon.StatusDetail, patience)
		if err != nil {
			return err
		}
		cmd.Printf("agentd %s is running on %s (PID %d).\n", detail.Version, record.URL(), detail.PID)
		return printTable(cmd, [][]any{
			{"Up for", time.Duration(detail.ResourceUsage.UptimeSeconds) * time.Second},
			{"Data folder", home},
			{"Allowed folders", strings.Join(detail.AllowedPaths, "\n\t")},
			{"Tokens", len(auth.NewTokens(home).List())},
			{"Running commands", detail.RunningProcesses},
		})
	})
}

func updateCommand(home string) *cobra.Command {
	return command("update", "Have the running daemon install the configured release", 0, func(cmd *cobra.Command, _ []string) error {
		reply, err := ask(home, daemon.Update, daemon.UpdateTimeout+patience)
		if err == nil {
			cmd.Println(reply.Message)
		}
		return err
	})
}
