package main

import (
	"github.com/spf13/cobra"

	"outrigger/gateway/accounts"
)

func (c call) accounts() accounts.Accounts { return accounts.Accounts{DB: c.db} }

// given returns a list flag's values, or nil if the flag was left out.
func (c call) given(flag string) []string {
	if !c.Flags().Changed(flag) {
		return nil
	}
	values, _ := c.Flags().GetStringSlice(flag)
	return append([]string{}, values...)
}

func (c call) givenLimit(flag string) *int64 {
	if !c.Flags().Changed(flag) {
		return nil
	}
	limit, _ := c.Flags().GetUint32(flag)
	return new(int64(limit))
}

func userCommands() *cobra.Command {
	set := command("set NAME", "Add a user, or change one's groups or limits", 1, 1, func(c call) error {
		changes := accounts.Changes{Groups: c.given("groups"), RequestsPerMinute: c.givenLimit("requests-per-minute"), TokensPerDay: c.givenLimit("tokens-per-day")}
		return c.report(c.accounts().Set(c.ctx, c.args[0], changes), "Saved %s.", accounts.Name(c.args[0]))
	})
	set.Flags().StringSlice("groups", nil, "all the user's groups, with commas between")
	set.Flags().Uint32("requests-per-minute", accounts.DefaultRequestsPerMinute, "0 is no limit")
	set.Flags().Uint32("tokens-per-day", accounts.DefaultTokensPerDay, "input and output together; 0 is no limit")
	return group("user", "Users, their groups and their limits", set,
		command("list", "List the users, with the tokens that each has spent today", 0, 0, func(c call) error {
			users, err := c.accounts().Users(c.ctx)
			return printTable(c, users, err, "NAME GROUPS REQUESTS/MIN TOKENS/DAY TODAY", func(u accounts.User) []any {
				return []any{u.Name, u.Groups, u.RequestsPerMinute, u.TokensPerDay, u.TokensToday}
			})
		}),
		command("remove NAME", "Remove a user and end the user's tokens; the audit record stays", 1, 1, func(c call) error {
			return c.report(c.accounts().Remove(c.ctx, c.args[0]), "Removed.")
		}),
	)
}

func tokenCommands() *cobra.Command {
	var days uint16
	issue := command("issue USER", "Print a new token, which cannot be shown again", 1, 1, func(c call) error {
		token, id, err := c.accounts().Issue(c.ctx, c.args[0], int(days))
		if err == nil {
			c.PrintErrf("The user enters this in settings, as the access token or API key. Its ID is %s.\n", id)
		}
		return c.report(err, "%s", token)
	})
	issue.Flags().Uint16Var(&days, "days", 0, "how long it lasts; 0 is until it is revoked")
	return group("token", "What users present in place of a provider's key", issue,
		command("list", "List the tokens", 0, 0, func(c call) error {
			tokens, err := c.accounts().Tokens(c.ctx)
			return printTable(c, tokens, err, "ID USER ISSUED EXPIRES REVOKED", func(t accounts.Token) []any {
				return []any{t.ID, t.User, t.Issued, t.Expires, t.Revoked}
			})
		}),
		command("revoke ID", "End a token at once, on every replica", 1, 1, func(c call) error {
			return c.report(c.accounts().Revoke(c.ctx, c.args[0]), "Revoked.")
		}),
	)
}
