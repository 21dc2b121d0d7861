package main

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"outrigger/agentd/config"
	"outrigger/agentd/control"
	"outrigger/agentd/importer"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

func configCommand(home string) *cobra.Command {
	root := command("config", "Show the settings, or change them", 0, onData(home, showConfig))
	folder := func(use, short string, change func(context.Context, *server.Server, string) error) *cobra.Command {
		return command(use+" FOLDER", short, 1, onData(home, func(cmd *cobra.Command, s *server.Server, args []string) error {
			return changeFolder(cmd, s, args[0], change)
		}))
	}
	root.AddCommand(
		folder("allow", "Let the agent use a folder", control.Allow),
		folder("disallow", "Take a folder away from the agent", control.Disallow),
		folder("workdir", "Allow a folder, and start relative paths there", control.SetWorkdir),
		command("set KEY VALUE", "Change one setting", 2, onData(home, setConfig)),
	)
	return root
}

func showConfig(cmd *cobra.Command, s *server.Server, _ []string) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(s.Config.Get())
}

func changeFolder(cmd *cobra.Command, s *server.Server, path string, change func(context.Context, *server.Server, string) error) (err error) {
	// An unset shell variable must not stand for the current folder.
	if path != "" {
		if path, err = filepath.Abs(config.ExpandHome(path)); err != nil {
			return err
		}
	}
	if err := change(cmd.Context(), s, path); err != nil {
		return err
	}
	cmd.Printf("Allowed folders:\n  %s\n", strings.Join(s.Config.Get().Folders(), "\n  "))
	return nil
}

func setConfig(cmd *cobra.Command, s *server.Server, args []string) error {
	key, value := args[0], args[1]
	if strings.EqualFold(key, "workdir") {
		return changeFolder(cmd, s, value, control.SetWorkdir)
	}
	if err := s.Config.Change(func(settings *config.Config) error { return settings.Set(key, value) }); err != nil {
		return err
	}
	s.Audit.Info(cmd.Context(), daemon.LogSystem, "config", "setting", key)
	if strings.EqualFold(key, "port") {
		cmd.Println("Saved. It holds from the next `agentd start` or `agentd restart`.")
	} else {
		cmd.Println("Saved.")
	}
	return nil
}

func importCommand(home string) *cobra.Command {
	return &cobra.Command{
		Use: "import [FOLDER]", Short: "Copy in AI Helper's data, from " + importer.DefaultFolder, Args: cobra.MaximumNArgs(1),
		RunE: onData(home, func(cmd *cobra.Command, s *server.Server, args []string) error {
			return importer.Import(cmd.Context(), s, append(args, importer.DefaultFolder)[0], cmd.OutOrStdout())
		}),
	}
}
