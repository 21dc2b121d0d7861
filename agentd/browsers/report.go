package browsers

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/tidwall/gjson"

	"outrigger/shared/daemon"
	"outrigger/shared/events"
)

const (
	labelRunes = 300
	errorRunes = 4000
)

var (
	reportKinds = []events.ReportKind{events.TaskAccepted, events.AgentMessage, events.AgentAction, events.TaskCompleted, events.TaskFailed}
	statuses    = map[string]events.Outcome{"started": "", "completed": events.Succeeded, "failed": events.Failed, "timeout": events.Failed}
)

// ReportKind returns what a method reports of a task, if anything.
func ReportKind(method string) (events.ReportKind, bool) {
	name, found := strings.CutPrefix(method, daemon.Notification)
	return events.ReportKind(name), found && slices.Contains(reportKinds, events.ReportKind(name))
}

func invalid(format string, args ...any) *jsonrpc.Error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf(format, args...) + ". Nothing was shown; correct it and send it again."}
}

func readReport(kind events.ReportKind, params gjson.Result) (*daemon.AgentReport, *jsonrpc.Error) {
	text := func(limit int, paths ...string) (found string) {
		for _, path := range paths {
			found = cmp.Or(found, strings.TrimSpace(params.Get(path).String()))
		}
		return fmt.Sprintf("%.*s", limit, found)
	}
	report := &daemon.AgentReport{Report: events.Report{Kind: kind}}
	switch kind {
	case events.AgentMessage:
		if report.Text = params.Get("content").Str; strings.TrimSpace(report.Text) == "" || !strings.EqualFold(cmp.Or(text(labelRunes, "type"), "text"), "text") {
			return nil, invalid(`agent_message takes {"type":"text","content":"some text"}`)
		}
		if len(report.Text) > daemon.MaxReportBytes {
			return nil, invalid("content is over %d MB, and must come in parts", daemon.MaxReportBytes>>20)
		}
	case events.AgentAction:
		status, known := strings.ToLower(text(labelRunes, "status")), false
		report.Action, report.Description, report.Error = text(labelRunes, "action"), text(labelRunes, "description"), text(errorRunes, "error.message", "error")
		if report.Outcome, known = statuses[status]; !known || report.Action+report.Description == "" {
			return nil, invalid("agent_action takes action, description and a status of started, completed, failed or timeout")
		}
		if status == "timeout" {
			report.Error = cmp.Or(report.Error, status)
		}
	case events.TaskFailed:
		report.Error = text(errorRunes, "error.message", "error", "reason", "message")
	}
	return report, nil
}

// Report takes a JSON-RPC message of that kind to the browser, and returns once it is journalled there.
func (h *Hub) Report(ctx context.Context, agent daemon.Agent, kind events.ReportKind, message gjson.Result) *jsonrpc.Error {
	report, mistake := readReport(kind, message.Get("params"))
	if mistake != nil {
		return mistake
	}
	report.ID = rand.Text()
	if id := message.Get("id").Str; strings.HasPrefix(id, daemon.OncePrefix) {
		report.ID = fmt.Sprintf("%.16x", sha256.Sum256([]byte(id)))
	}
	before := h.taskOf(agent)
	result := h.carry(ctx, daemon.AgentCall{ID: rand.Text(), Agent: agent, Chat: before.Chat, Report: report}, before.Browser)
	if result.Outcome != events.Succeeded {
		return &jsonrpc.Error{Code: daemon.RPCTryAgain, Message: result.Text}
	}
	// A task that was taken back stays closed to calls until its time is up, or the agent ends it too.
	if result.TaskOpen || kind == events.TaskCompleted || kind == events.TaskFailed {
		// If this is not saved, it still holds until agentd restarts.
		_, _ = h.revise(tokenOf(agent), func(t *task) {
			if t.TaskRef == before.TaskRef && t.Seq == before.Seq {
				t.Open = result.TaskOpen
			}
		})
	}
	return nil
}
