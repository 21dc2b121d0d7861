package main

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"outrigger/gateway/accounts"
	"outrigger/gateway/audit"
)

const (
	listedRecords = 50
	exportFormat  = 1
)

// exported is a line of the export. Fields are only ever added.
type exported struct {
	Format int `json:"format"`
	audit.Record
}

func parseDay(text string) (time.Time, error) {
	day, err := time.ParseInLocation("2006-1-2", text, time.Local)
	if err != nil {
		return day, fmt.Errorf("%q is not a date; write year-month-day, as in 2026-03-31", text)
	}
	return day, nil
}

// selecting makes a command that works on the records that its flags pick.
func selecting(use, short string, last int, run func(call, audit.Selection) error) *cobra.Command {
	var pick audit.Selection
	var since string
	cmd := command(use, short, 0, 0, func(c call) (err error) {
		if since != "" {
			if pick.Since, err = parseDay(since); err != nil {
				return err
			}
		}
		pick.User, pick.Last = accounts.Name(pick.User), max(pick.Last, 0)
		return run(c, pick)
	})
	cmd.Flags().StringVar(&pick.User, "user", "", "only this user's")
	cmd.Flags().StringVar(&pick.Chat, "chat", "", "only this chat's")
	cmd.Flags().StringVar(&since, "since", "", "from this day on, as in 2026-03-31")
	cmd.Flags().IntVar(&pick.Last, "last", last, "only so many of the newest; 0 is all")
	return cmd
}

func auditCommands() *cobra.Command {
	return group("audit", "Who asked what, and when",
		selecting("list", "List the latest requests", listedRecords, func(c call, pick audit.Selection) error {
			var records []audit.Record
			err := audit.Each(c.ctx, c.db, pick, func(record audit.Record) error {
				records = append(records, record)
				return nil
			})
			return printTable(c, records, err, "TIME USER KIND OUTCOME TOKENS CHAT PAGE INPUT OUTPUT", func(r audit.Record) []any {
				brief := func(text string) string { return fmt.Sprintf("%.48s", text) }
				return []any{r.Time, r.User, r.Kind, r.Outcome, r.InputTokens + r.OutputTokens, r.Chat, brief(r.Page), brief(r.Input), brief(r.Output)}
			})
		}),
		selecting("export", "Print whole records, as a line of JSON each", 0, func(c call, pick audit.Selection) error {
			out := json.NewEncoder(c.OutOrStdout())
			out.SetEscapeHTML(false)
			return audit.Each(c.ctx, c.db, pick, func(record audit.Record) error { return out.Encode(exported{exportFormat, record}) })
		}),
		command("prune DAY", "Delete the records from before a day, except those that await review", 1, 1, func(c call) error {
			day, err := parseDay(c.args[0])
			if err != nil {
				return err
			}
			count, err := audit.Prune(c.ctx, c.db, day)
			return c.report(err, "Deleted %d.", count)
		}),
	)
}
