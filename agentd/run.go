package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"outrigger/agentd/atomicfile"
	"outrigger/agentd/auth"
	"outrigger/agentd/client"
	"outrigger/agentd/instance"
	"outrigger/agentd/server"
	"outrigger/agentd/terminal"
	"outrigger/shared/daemon"
	"outrigger/shared/textfile"
	"outrigger/shared/wire"
)

const runHelp = `Run a task, or a saved workflow, in the paired browser. It is a chat there, and approvals are answered there.
Progress goes to standard error, and the answer to standard output.

Exit status: 0 done, 1 failed, 2 wrong usage, 3 unconfirmed (check before you run it again),
4 refused or needs you, 5 no browser, 130 interrupted.`

// exitStatus ends the program, which has said all that it has to.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// runFlags are those that are not a field of the job as they stand.
type runFlags struct {
	json                bool
	params, columns     []string
	rows, key, decimals string
	sheet               daemon.RunSheet
}

func runCommand(home string) *cobra.Command {
	job, given := &terminal.Job{Patience: terminal.Patience}, &runFlags{}
	run := &cobra.Command{
		Use: "run [TASK]", Short: "Run a task or a workflow in the paired browser", Long: runHelp,
		Example: "  agentd run \"List my open orders on shop.example\"\n  agentd run --workflow Enrol --rows members.csv --json",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := given.fill(cmd, job, args); err != nil {
				return given.report(cmd, terminal.Result{Outcome: daemon.RunBadUsage, Reason: server.Explain(err).Error()})
			}
			return given.report(cmd, doJob(cmd, home, job))
		},
	}
	run.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		// Flags after the wrong one were not read.
		given.json = slices.Contains(os.Args, "--json")
		return given.report(cmd, terminal.Result{Outcome: daemon.RunBadUsage, Reason: fmt.Sprintf("%v; see `agentd run --help`", err)})
	})
	flags := run.Flags()
	flags.SortFlags = false
	flags.BoolVar(&given.json, "json", false, "print the result as one JSON object")
	flags.StringVarP(&job.Folder, "out", "o", "", "save the run's files in this `folder`, not in a new one")
	flags.BoolVar(&job.NoWait, "no-wait", false, "stop the run if it needs an approval or an answer")
	flags.DurationVar(&job.Timeout, "timeout", 0, "stop the run after this long, such as 10m")
	flags.BoolVar(&job.CloseTabs, "close-tabs", false, "close the run's tabs if it ends as done")
	flags.StringVar(&job.Browser, "browser", "", "use the browser with this `ID` in agentd tokens")
	flags.StringVarP(&job.Order.Workflow, "workflow", "w", "", "run the workflow of this `name`, in place of a task")
	flags.StringArrayVar(&given.params, "param", nil, "give a parameter as `NAME=VALUE`")
	flags.StringVar(&given.key, "key", "", "send once for each value of this `parameter`, in this run and every later one")
	flags.BoolVar(&job.Order.Again, "again", false, "also send the keys that were sent before")
	flags.BoolVar(&job.Order.DryRun, "dry-run", false, "say what the workflow would send, and run nothing")
	flags.StringVar(&given.rows, "rows", "", "run it for each row of this CSV, Excel or OpenDocument `file`")
	flags.StringArrayVar(&given.columns, "column", nil, "map a column as `HEADING=PARAMETER`, or leave it out with HEADING=")
	flags.StringVar(&given.sheet.Sheet, "sheet", "", "the workbook's sheet, by `name`")
	flags.StringVar(&given.sheet.Encoding, "encoding", "", "the `name` of the file's encoding, if it is not UTF-8")
	flags.StringVar(&given.sheet.Order, "dates", "", "what comes first in an unclear date: `day` or month")
	flags.StringVar(&given.decimals, "decimal", "", "the decimal mark of an unclear number: `point` or comma")
	return run
}

func doJob(cmd *cobra.Command, home string, job *terminal.Job) terminal.Result {
	const notRunning = "agentd is not running. Start it with `agentd start -b`."
	if _, found := instance.Find(home); !found {
		return terminal.Result{Outcome: daemon.RunNoBrowser, Reason: notRunning}
	}
	tokens := auth.NewTokens(home)
	if job.Browser != "" && !tokens.Has(job.Browser) {
		return terminal.Result{Outcome: daemon.RunBadUsage, Reason: fmt.Sprintf("No browser has the ID %q. `agentd tokens` lists them.", job.Browser)}
	}
	// A reader that has gone, such as head, must not leave the run without its follower.
	signal.Ignore(syscall.SIGPIPE)
	interrupted, stop := untilSignal(cmd.Context())
	defer stop()
	token, id, err := tokens.Issue(daemon.TokenInfo{Name: terminalName, Kind: daemon.TerminalToken})
	if err != nil {
		return terminal.Result{Outcome: daemon.RunFailed, Reason: server.Explain(err).Error()}
	}
	defer func() { _ = tokens.Revoke(id) }()
	job.Progress = cmd.ErrOrStderr()
	job.Daemon = func() (client.Client, error) {
		record, found := instance.Find(home)
		if !found {
			return client.Client{}, fmt.Errorf("agentd is %w", errNotRunning)
		}
		return client.Client{URL: record.URL(), Token: token}, nil
	}
	return job.Do(interrupted)
}

func (f *runFlags) report(cmd *cobra.Command, result terminal.Result) error {
	text := result.Text(f.rows != "")
	if f.json {
		text = result.JSON()
	}
	if _, err := io.WriteString(cmd.OutOrStdout(), text); err != nil && result.Outcome == daemon.RunDone {
		result.Outcome, result.Reason = daemon.RunFailed, fmt.Sprintf("The run is done, but its answer could not be printed: %v", err)
	}
	if result.Explain(cmd.ErrOrStderr()); result.Outcome == daemon.RunDone {
		return nil
	}
	return exitStatus(result.ExitStatus())
}

// fill checks all that can be checked without the browser.
func (f *runFlags) fill(cmd *cobra.Command, job *terminal.Job, args []string) (err error) {
	order := &job.Order
	for _, rule := range [][]string{{"workflow", "param", "key", "again", "dry-run", "rows"}, {"rows", "column", "sheet", "encoding", "dates", "decimal"}} {
		if at := slices.IndexFunc(rule, cmd.Flags().Changed); at > 0 {
			return fmt.Errorf("--%s needs --%s", rule[at], rule[0])
		}
	}
	switch isWorkflow := cmd.Flags().Changed("workflow"); {
	case isWorkflow && (len(args) > 0 || order.Workflow == ""), !isWorkflow && len(args) != 1:
		return errors.New("give one task in quotes, or --workflow NAME; see `agentd run --help`")
	case job.Timeout < 0:
		return errors.New("--timeout cannot be negative")
	case !isWorkflow:
		order.Task, err = readTask(cmd, args[0])
	case cmd.Flags().Changed("rows"):
		order.Rows, err = f.readRows()
	}
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("key") {
		order.Key = &f.key
	}
	if order.Params, err = pairs("param", "NAME=VALUE", f.params, strings.Index); err != nil || job.Folder == "" || order.DryRun {
		return err
	}
	return checkWritable(job.Folder)
}

func readTask(cmd *cobra.Command, task string) (string, error) {
	if task == "-" {
		piped, err := readUpTo(cmd.InOrStdin(), wire.MaxMessageBytes, "the task")
		if err != nil {
			return "", err
		}
		task = string(textfile.Decode(piped))
	}
	if task = strings.TrimSpace(task); task == "" {
		return "", errors.New("the task is empty")
	}
	return task, nil
}

func readUpTo(from io.Reader, limit int64, what string) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(from, limit+1))
	if int64(len(content)) > limit {
		return nil, fmt.Errorf("%s is over %d MB; split it up", what, limit>>20)
	}
	return content, err
}

func (f *runFlags) readRows() (_ *daemon.RunSheet, err error) {
	sheet, isMark := f.sheet, false
	if sheet.Mark, isMark = map[string]string{"": "", "point": ".", "comma": ","}[f.decimals]; !isMark {
		return nil, errors.New("--decimal is point or comma")
	}
	if !slices.Contains([]string{"", "day", "month"}, sheet.Order) {
		return nil, errors.New("--dates is day or month")
	}
	// A heading may hold an equals sign, and a parameter's name may not.
	if sheet.Columns, err = pairs("column", "HEADING=PARAMETER", f.columns, strings.LastIndex); err != nil {
		return nil, err
	}
	file, err := os.Open(f.rows)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sheet.Name = filepath.Base(f.rows)
	sheet.Data, err = readUpTo(file, daemon.MaxRowsBytes, f.rows)
	return &sheet, err
}

func pairs(flag, shape string, given []string, index func(text, sign string) int) (map[string]string, error) {
	all := map[string]string{}
	for _, pair := range given {
		at := index(pair, "=")
		if at < 1 {
			return nil, fmt.Errorf("write --%s as %s, not %.80q", flag, shape, pair)
		}
		if _, isRepeat := all[pair[:at]]; isRepeat {
			return nil, fmt.Errorf("--%s names %.80q twice", flag, pair[:at])
		}
		all[pair[:at]] = pair[at+1:]
	}
	return all, nil
}

// checkWritable finds out before the run, and not after it, that its files could not be saved.
func checkWritable(folder string) error {
	probe := atomicfile.DraftBeside(filepath.Join(folder, "file"))
	if err := errors.Join(os.MkdirAll(folder, 0o777), os.WriteFile(probe, nil, 0o600)); err != nil {
		return fmt.Errorf("--out %s is not a folder that can be written to; choose another", folder)
	}
	return os.Remove(probe)
}
