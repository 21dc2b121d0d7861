package main

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"outrigger/agentd/auth"
	"outrigger/agentd/control"
	"outrigger/agentd/instance"
	"outrigger/agentd/server"
	"outrigger/shared/daemon"
)

func pairCodeCommand(home string) *cobra.Command {
	return command("paircode", "Print a code that pairs one browser", 0, onData(home, func(cmd *cobra.Command, s *server.Server, _ []string) error {
		seconds := s.Config.Get().PairCodeTTL
		code, err := auth.NewPairing(home).NewCode(time.Duration(seconds) * time.Second)
		if err != nil {
			return err
		}
		s.Audit.Info(cmd.Context(), daemon.LogAuth, "paircode")
		cmd.Println(code)
		if record, found := instance.Find(home); found {
			cmd.PrintErrf("Enter it in Outrigger's options within %d s, with the address %s. It works once.\n", seconds, record.URL())
		} else {
			cmd.PrintErrf("agentd is not running. Run `agentd start -b`, then enter the code within %d s.\n", seconds)
		}
		return nil
	}))
}

func tokensCommand(home string) *cobra.Command {
	tokens := command("tokens", "List who is paired", 0, onData(home, func(cmd *cobra.Command, s *server.Server, _ []string) error {
		rows := [][]any{{"ID", "KIND", "SINCE", "NAME"}}
		for _, token := range s.Tokens.List() {
			rows = append(rows, []any{token.ID, token.Kind, time.UnixMilli(token.CreatedAt).Format(time.DateTime), token.Name})
		}
		if len(rows) == 1 {
			cmd.Println("Nothing is paired.", pairingHint)
			return nil
		}
		return printTable(cmd, rows)
	}))
	tokens.AddCommand(command("revoke ID", "End a token at once", 1, onData(home, func(cmd *cobra.Command, s *server.Server, args []string) error {
		err := control.Revoke(cmd.Context(), s, args[0])
		if err == nil {
			cmd.Println("Revoked.")
		}
		return err
	})))
	return tokens
}

func printTable(cmd *cobra.Command, rows [][]any) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintf(table, strings.Repeat("%v\t", len(row)-1)+"%v\n", row...)
	}
	return table.Flush()
}
