package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"outrigger/agentd/audit"
	"outrigger/shared/daemon"
)

func logsCommand(home string) *cobra.Command {
	var query daemon.LogsRequest
	var follow, asJSON bool
	logs := command("logs", "Print the audit log, oldest first", 0, func(cmd *cobra.Command, _ []string) error {
		log := audit.Open(home)
		var day string
		for printed := 0; ; time.Sleep(time.Second) {
			reply, err := log.Query(query)
			if err != nil {
				return err
			}
			if len(reply.Dates) > 0 && query.Date == "" && day != reply.Dates[0] {
				day, printed = reply.Dates[0], 0
			}
			for _, entry := range slices.Backward(reply.Entries[:min(len(reply.Entries), max(reply.Total-printed, 0))]) {
				cmd.Println(logLine(entry, asJSON))
			}
			if !follow {
				if reply.Total == 0 {
					cmd.PrintErrf("No entries. Days with a log: %v\n", reply.Dates)
				}
				return nil
			}
			printed, query.Limit = reply.Total, daemon.MaxLogEntries
		}
	})
	flags := logs.Flags()
	flags.IntVarP(&query.Limit, "lines", "n", 50, fmt.Sprintf("how many entries, at most %d", daemon.MaxLogEntries))
	flags.StringVarP(&query.Category, "category", "c", "", "only one of: "+strings.Join(daemon.LogCategories, ", "))
	flags.StringVar(&query.Date, "date", "", "a day, as 2026-01-31, instead of the newest")
	flags.BoolVarP(&follow, "follow", "f", false, "keep printing new entries")
	flags.BoolVar(&asJSON, "json", false, "print JSON Lines")
	return logs
}

// logLine quotes the details, so that a file's name cannot forge a line or control the terminal.
func logLine(entry daemon.LogEntry, asJSON bool) string {
	if asJSON {
		line, _ := json.Marshal(entry)
		return string(line)
	}
	at, _ := time.Parse(time.RFC3339, fmt.Sprint(entry["timestamp"]))
	line := fmt.Sprintf("%s %-4v %-8v %v", at.Local().Format(time.DateTime), entry["level"], entry["category"], entry["action"])
	for _, key := range slices.Sorted(maps.Keys(entry)) {
		if slices.Contains([]string{"timestamp", "level", "category", "action"}, key) || entry[key] == "" {
			continue
		}
		value, _ := json.Marshal(entry[key])
		if text, ok := entry[key].(string); ok {
			value = []byte(strconv.Quote(text))
		}
		line += " " + key + "=" + string(value)
	}
	return line
}
