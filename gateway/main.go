// Command gateway is a team's door to its models and shared knowledge. It is apart from agentd, which stays small.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/spf13/cobra"

	"outrigger/gateway/database"
	"outrigger/gateway/library"
	"outrigger/gateway/upstream"
	"outrigger/shared/knowledge"
)

// version is set by the build.
var version = "0.0.0"

const overview = `The gateway stands between a team's browsers and its models. Every command reads the environment:

  GATEWAY_DATABASE         PostgreSQL with pgvector: postgres://gateway:PASSWORD@HOST/gateway
  GATEWAY_UPSTREAM         The model's OpenAI-compatible API: https://models.example.com/v1
  GATEWAY_UPSTREAM_KEY     Its key, if it needs one
  GATEWAY_EMBEDDING_MODEL  For shared collections; without one they are searched by words alone
  GATEWAY_EMBEDDINGS       The API for embeddings and reranking, if it is another
  GATEWAY_EMBEDDINGS_KEY   Its key`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks, and a second ends the program.
	context.AfterFunc(ctx, stop)
	if err := rootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "gateway:", err)
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{Use: "gateway", Version: version, Long: overview, SilenceUsage: true, SilenceErrors: true}
	root.SetOut(os.Stdout)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(
		serveCommand(), userCommands(), tokenCommands(), filterCommands(), reviewCommands(), auditCommands(), knowledgeCommands(),
		command("migrate", "Bring the database up to date, as every command does first", 0, 0, func(c call) error {
			var version int
			if err := c.db.QueryRow(c.ctx, `SELECT max(version) FROM migrations`).Scan(&version); err != nil {
				return err
			}
			return c.report(nil, "The database is at version %d.", version)
		}),
	)
	return root
}

// call is a command as it runs, with the database open.
type call struct {
	*cobra.Command
	ctx  context.Context
	db   *pgxpool.Pool
	args []string
}

const many = 1 << 30

// command takes from least to most arguments.
func command(use, short string, least, most int, run func(call) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, RunE: func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("write it as `%s`; see `%s --help`", cmd.UseLine(), cmd.CommandPath())
		}
		db, err := database.Open(cmd.Context(), os.Getenv("GATEWAY_DATABASE"))
		if err != nil {
			return err
		}
		defer db.Close()
		return run(call{cmd, cmd.Context(), db, args})
	}}
}

func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	parent.AddCommand(commands...)
	return parent
}

// report says what was done, unless it failed.
func (c call) report(err error, format string, args ...any) error {
	if err == nil {
		c.Printf(format+"\n", args...)
	}
	return err
}

// number reads the first argument.
func (c call) number() (int64, error) {
	n, err := strconv.ParseInt(strings.TrimPrefix(c.args[0], "#"), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number; `%s list` gives the IDs", c.args[0], c.Parent().CommandPath())
	}
	return n, nil
}

// printTable prints a row for each item under a header of words, unless listing them failed.
func printTable[T any](c call, items []T, err error, header string, row func(T) []any) error {
	if err != nil || len(items) == 0 {
		return c.report(err, "There are none.")
	}
	table := tabwriter.NewWriter(c.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.ReplaceAll(header, " ", "\t"))
	for _, item := range items {
		var cells []string
		for _, cell := range row(item) {
			cells = append(cells, cmp.Or(strings.Join(strings.Fields(printable(shown(cell))), " "), "-"))
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

func shown(value any) string {
	switch value := value.(type) {
	case time.Time:
		return value.Local().Format(time.DateTime)
	case *time.Time:
		if value == nil {
			return ""
		}
		return shown(*value)
	case []string:
		return strings.Join(value, ",")
	}
	return fmt.Sprint(value)
}

// printable keeps text from users and models from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func chatServer() (*upstream.Server, error) {
	if os.Getenv("GATEWAY_UPSTREAM") == "" {
		return nil, errors.New("no model's server is named; set GATEWAY_UPSTREAM to an address such as https://models.example.com/v1")
	}
	return upstream.New(os.Getenv("GATEWAY_UPSTREAM"), os.Getenv("GATEWAY_UPSTREAM_KEY"))
}

func embeddingsServer() (*upstream.Server, error) {
	if os.Getenv("GATEWAY_EMBEDDINGS") == "" {
		return chatServer()
	}
	return upstream.New(os.Getenv("GATEWAY_EMBEDDINGS"), os.Getenv("GATEWAY_EMBEDDINGS_KEY"))
}

func (c call) library() (*library.Library, error) {
	shelves := &library.Library{DB: c.db, MinSimilarity: knowledge.LeastCosine}
	model := os.Getenv("GATEWAY_EMBEDDING_MODEL")
	if model == "" {
		return shelves, nil
	}
	server, err := embeddingsServer()
	shelves.Embedder = &library.Embedder{Server: server, Model: model}
	return shelves, err
}
