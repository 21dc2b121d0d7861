// Command agentd gives Outrigger the files and commands of this computer.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"outrigger/agentd/audit"
	"outrigger/agentd/config"
	"outrigger/agentd/server"
)

// version is set by the build.
var version = "0.0.0"

func main() {
	home, err := config.Home()
	if err == nil {
		err = rootCommand(home).Execute()
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "agentd:", server.Explain(err))
		os.Exit(1)
	}
}

func rootCommand(home string) *cobra.Command {
	root := &cobra.Command{
		Use: "agentd", Version: version, SilenceUsage: true, SilenceErrors: true,
		Long: "agentd gives Outrigger the files and commands of this computer.\nIts data is in " + home + " (set OUTRIGGER_HOME to move it).",
	}
	root.SetOut(os.Stdout)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(
		startCommand(home), stopCommand(home), restartCommand(home), statusCommand(home), updateCommand(home),
		pairCodeCommand(home), tokensCommand(home), configCommand(home), logsCommand(home), importCommand(home),
		mcpCommand(home), tokenCommand(home), relayCommand(home), runCommand(home),
		command("version", "Print the version", 0, func(cmd *cobra.Command, _ []string) error {
			cmd.Println(version)
			return nil
		}),
	)
	return root
}

type action = func(cmd *cobra.Command, args []string) error

// command takes exactly arity arguments.
func command(use, short string, arity int, run action) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, RunE: run, Args: func(cmd *cobra.Command, args []string) error {
		if len(args) != arity {
			return fmt.Errorf("write it as `%s`; see `%s --help`", cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}}
}

// onData is for commands that work on the data folder, whether or not the daemon runs.
func onData(home string, run func(cmd *cobra.Command, s *server.Server, args []string) error) action {
	return func(cmd *cobra.Command, args []string) error {
		s, err := server.New(home)
		if err != nil {
			return err
		}
		cmd.SetContext(audit.WithCaller(cmd.Context(), terminalName))
		return run(cmd, s, args)
	}
}
