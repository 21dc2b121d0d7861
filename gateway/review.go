package main

import (
	"errors"
	"fmt"
	"os"
	"os/user"
	"strings"

	"github.com/spf13/cobra"

	"outrigger/gateway/documents"
	"outrigger/gateway/filter"
	"outrigger/gateway/reviews"
)

func (c call) rules() *filter.Rules { return &filter.Rules{DB: c.db} }

func filterCommands() *cobra.Command {
	var arePatterns bool
	var file, encoding string
	add := command("add [WORD...]", "Block answers that hold any of these words or phrases", 0, many, func(c call) error {
		texts, err := linesOf(file, encoding)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		if texts = append(texts, c.args...); len(texts) == 0 {
			return errors.New("there is nothing to add; give words, or a --file with one on each line")
		}
		added, err := c.rules().Add(c.ctx, texts, arePatterns)
		return c.report(err, "Added %d of %d. Every replica uses them from its next request.", added, len(texts))
	})
	add.Flags().BoolVar(&arePatterns, "pattern", false, "they are regular expressions (RE2)")
	add.Flags().StringVar(&file, "file", "", "a text file with one on each line")
	add.Flags().StringVar(&encoding, "encoding", "", "the file's encoding, if it is not UTF-8")
	return group("filter", "The words and patterns that block an answer", add,
		command("list", "List the rules", 0, 0, func(c call) error {
			rules, err := c.rules().List(c.ctx)
			return printTable(c, rules, err, "ID KIND TEXT", func(r filter.Rule) []any {
				if r.IsPattern {
					return []any{r.ID, "pattern", r.Text}
				}
				return []any{r.ID, "word", r.Text}
			})
		}),
		command("remove ID", "Remove a rule", 1, 1, func(c call) error {
			id, err := c.number()
			if err != nil {
				return err
			}
			return c.report(c.rules().Remove(c.ctx, id), "Removed.")
		}),
	)
}

func linesOf(file, encoding string) (lines []string, err error) {
	if file == "" {
		return nil, nil
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	text, err := documents.Decode(content, encoding)
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines, err
}

func reviewCommands() *cobra.Command {
	var all bool
	list := command("list", "List the blocked answers that await review", 0, 0, func(c call) error {
		found, err := reviews.List(c.ctx, c.db, all)
		return printTable(c, found, err, "ID TIME USER RULE VERDICT REVIEWER NOTE", func(r reviews.Review) []any {
			return []any{r.ID, r.Time, r.User, r.Rule, r.Verdict, r.Reviewer, r.Note}
		})
	})
	list.Flags().BoolVar(&all, "all", false, "resolved ones too")
	return group("review", "The queue of blocked answers", list,
		command("show ID", "Print a blocked answer in full", 1, 1, func(c call) error {
			id, err := c.number()
			if err != nil {
				return err
			}
			r, err := reviews.Get(c.ctx, c.db, id)
			return c.report(err, "%s", printable(fmt.Sprintf("Time:    %s\nUser:    %s\nChat:    %s\nPage:    %s\nRule:    %s\nVerdict: %s\nInput:   %s\n\n%s",
				shown(r.Time), r.User, r.Chat, r.Page, r.Rule, r.Verdict, r.Input, r.Text)))
		}),
		resolveCommand("uphold ID", "Resolve a review: the answer stays blocked", reviews.Upheld),
		resolveCommand("release ID", "Resolve a review: the user gets this answer on making the same request again", reviews.Released),
	)
}

func resolveCommand(use, short, verdict string) *cobra.Command {
	var reviewer, note string
	cmd := command(use, short, 1, 1, func(c call) error {
		id, err := c.number()
		if err != nil {
			return err
		}
		if account, err := user.Current(); err == nil && reviewer == "" {
			reviewer = account.Username
		}
		return c.report(reviews.Resolve(c.ctx, c.db, id, verdict, reviewer, note), "Review %d is %s.", id, verdict)
	})
	cmd.Flags().StringVar(&reviewer, "by", "", "who decided, if not this computer's user")
	cmd.Flags().StringVar(&note, "note", "", "why")
	return cmd
}
