package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/cells"
	"outrigger/wasm/chat"
)

const (
	// patienceMillis is how long an expected change gets to come.
	patienceMillis = 10_000
	// maxTries bounds how often an interrupted call that is safe to repeat is made.
	maxTries = 12
)

// Job is the data of a workflow's driver: all that its run needs but the secrets.
type Job struct {
	Workflow *Workflow        `json:"workflow"`
	Ref      wire.WorkflowRef `json:"ref"`
	// Passes holds each pass's values, as they were given.
	Passes     []map[string]string `json:"passes"`
	PowerShell bool                `json:"powerShell,omitempty"`
	Source     *wire.BatchSource   `json:"source,omitempty"`
	// Styles says how each column of the source writes its numbers and dates.
	Styles map[string]cells.Style `json:"styles,omitempty"`
	// ID marks the keys that the job claims. Those claimed up to AgainUpTo, in Unix milliseconds, are to be sent again.
	ID        string `json:"id,omitempty"`
	AgainUpTo int64  `json:"againUpTo,omitempty"`
	// Retried has, if the job tries some rows of a batch again, each pass's index in that batch.
	Retried []int `json:"retried,omitempty"`
}

// Move is what a pass does next, with one field set.
type Move struct {
	Call *events.Call
	Mend *Mend
	End  *events.Pass
	// Key comes with a call or a mend once it is known, and must be claimed first.
	Key string
}

// walk goes through a pass's steps, and finds the first that its calls have not settled.
type walk struct {
	*Job
	pass   *chat.Pass
	values map[string]string
	// calls are the pass's by step, and acted the call of each step that succeeded.
	calls map[string][]*chat.Call
	acted map[string]*chat.Call
}

// Next returns a pass's next move. It goes by the pass's calls alone, all of which have their results.
func (j *Job) Next(index int, pass *chat.Pass) Move {
	k := &walk{Job: j, pass: pass, calls: map[string][]*chat.Call{}, acted: map[string]*chat.Call{}}
	end := &events.Pass{Index: index, Of: len(j.Passes), Name: j.Workflow.Name, Outcome: events.Succeeded}
	var err error
	if k.values, err = j.bind(index); err != nil {
		end.Outcome, end.Problem = events.Failed, i18n.AsProblem(err)
	}
	for _, call := range pass.Calls {
		k.calls[call.Workflow.Step] = append(k.calls[call.Workflow.Step], call)
	}
	var refused *chat.Call
	for at, step := range j.Workflow.Steps {
		outcome := events.StepOutcome{ID: step.ID, Outcome: events.Skipped}
		if end.Outcome == events.Succeeded {
			move, stop := k.step(step)
			if move != (Move{}) {
				return k.keyed(move, at, end)
			}
			if act := k.latest(step, events.ToAct); act != nil && !step.passesOver(act) {
				outcome.Call, outcome.Outcome = act.ID, events.Succeeded
			}
			if stop != nil {
				outcome.Outcome, refused = stop.outcome, stop.refused
				k.stopAt(end, at, stop)
			}
		}
		end.Steps = append(end.Steps, outcome)
	}
	k.account(end, refused)
	end.Mended = end.Outcome == events.Succeeded && slices.ContainsFunc(pass.Calls, IsMend)
	end.Key, _ = k.key(len(j.Workflow.Steps)) // a pass with no key has claimed none
	return Move{End: end}
}

// stopAt ends a pass at a step. One that stops after all its submissions were taken has not failed to make them.
func (k *walk) stopAt(end *events.Pass, at int, stop *halt) {
	end.Outcome, end.Mendable = stop.outcome, stop.mendable
	if done, more := k.submittedBefore(at); done > 0 {
		stop.why = i18n.T("%s What earlier steps submitted stands.", "%s此前步骤已提交的内容仍然有效。").With(stop.why)
		if !more && stop.outcome == events.Failed && stop.refused == nil {
			end.Outcome = events.Unknown
		}
	}
	end.Problem = &i18n.Problem{Code: "workflow_stopped", Detail: chat.Clip(stop.detail, 500), Message: i18n.T(
		"Stopped at step %d of %d, “%s”: %s", "在第 %d 步（共 %d 步）“%s”停止：%s").With(at+1, len(k.Workflow.Steps), k.Workflow.Steps[at].ID, stop.why)}
}

// halt is why a step ends its pass.
type halt struct {
	outcome  events.Outcome
	why      i18n.Text
	detail   string
	mendable bool
	// refused is the call whose submission the application turned down.
	refused *chat.Call
}

func (k *walk) latest(step Step, errand events.Errand) *chat.Call {
	for _, call := range slices.Backward(k.calls[step.ID]) {
		if call.Workflow.Errand == errand {
			return call
		}
	}
	return nil
}

// isOld reports whether the user has taken the pass up since the call.
func (k *walk) isOld(call *chat.Call) bool { return call.Round.Seq < k.pass.Since }

// step returns neither a move nor a halt once the step is done or left out.
func (k *walk) step(written Step) (Move, *halt) {
	step, secrets, runs, err := k.fillIn(written)
	if err != nil {
		return Move{}, &halt{outcome: events.Failed, why: i18n.AsProblem(err).Message}
	}
	if !runs {
		return Move{}, nil
	}
	own := events.Call{Tool: step.Tool, Args: string(plainjson.Of(step.Args)),
		Workflow: &events.ForWorkflow{Step: step.ID, Errand: events.ToAct, Targets: step.Targets, Secrets: secrets}}
	act := k.latest(step, events.ToAct)
	switch {
	case act == nil:
		return Move{Call: &own}, nil
	case act.Outcome() == events.Succeeded:
		k.acted[step.ID] = act
		return k.confirm(step, act)
	case step.passesOver(act):
		return Move{}, nil
	case k.isOld(act) && k.pass.Mend && act.Intent == nil && step.Targets != nil:
		return k.mend(step, own, act)
	case k.isOld(act) && act.Outcome() == events.Unknown && step.Expect.Text != "":
		// If the change shows, it happened. If not, the gate asks before it is made again.
		if move, stop := k.check(step, act); stop == nil {
			k.acted[step.ID] = act
			return move, nil
		}
		return Move{Call: &own}, nil
	case k.isOld(act), harmlessToRepeat(act) && len(k.calls[step.ID]) < maxTries:
		return Move{Call: &own}, nil
	}
	return Move{}, cmp.Or(k.Workflow.unfilled(written, step, act), haltAt(step, act))
}

// targetMissing is how extension/tools/engine/landmarks.ts says so.
const targetMissing = "Target 1 is not on the page."

var aboutTarget = lazy.Regexp(`^Error: (Target|Several elements fit target) (\d+)`)

func (s Step) passesOver(act *chat.Call) bool {
	return s.Optional && act.Intent == nil && act.Outcome() == events.Failed && strings.HasPrefix(act.Result.Text, "Error: "+targetMissing)
}

func harmlessToRepeat(call *chat.Call) bool {
	return call.Outcome() == events.Skipped || call.Outcome() == events.Unknown && !mayNotBeRepeated(call)
}

func haltAt(step Step, act *chat.Call) *halt {
	stop := &halt{outcome: act.Outcome(), detail: strings.NewReplacer("<data>", "", "</data>", "").Replace(act.Result.Text)}
	switch {
	case stop.outcome == events.Unknown:
		stop.why, stop.detail = i18n.T("it was interrupted, and may or may not have happened. Check before you go on.", "该步骤被中断，可能已执行也可能未执行。请先确认再继续。"), ""
	case stop.outcome == events.Refused:
		stop.why = i18n.T("it was not allowed.", "该步骤未获允许。")
	case step.Tool == catalog.RunScript && len(requestsOf(act)) > 0:
		stop.outcome, stop.why = events.Unknown, i18n.T("the script broke off after it had submitted something. Check how far it got.", "脚本在提交了部分内容后中断，请确认已执行到哪一步。")
	case act.Intent == nil && step.Targets != nil && !aboutTarget().MatchString(act.Result.Text):
		stop.why = i18n.T("the page would not take it: %s", "页面不接受该操作：%s").With(chat.Clip(strings.TrimPrefix(stop.detail, "Error: "), 300))
	case act.Intent == nil && step.Targets != nil:
		stop.why, stop.mendable = i18n.T("no single control fits %s, so the step was not run.", "没有唯一符合 %s 的控件，因此未执行该步骤。").With(describe(troubled(step.Targets, act))), true
	default:
		stop.outcome, stop.why = events.Failed, i18n.T("it failed.", "该步骤失败。")
	}
	return stop
}

// troubled returns the target that a failed call names.
func troubled(targets []events.Landmark, act *chat.Call) []events.Landmark {
	if number, _ := strconv.Atoi(aboutTarget().FindStringSubmatch(act.Result.Text)[2]); number >= 1 && number <= len(targets) {
		return targets[number-1 : number]
	}
	return targets
}

func describe(targets []events.Landmark) i18n.Text {
	var all i18n.Text
	for i, target := range targets {
		one := i18n.T("%s “%s”", "%s“%s”").With(target.Role, target.Name)
		if target.Context != "" {
			one = i18n.T("%s in “%s”", "%s（位于“%s”）").With(one, target.Context)
		}
		if i > 0 {
			one = i18n.T("%s, %s", "%s、%s").With(all, one)
		}
		all = one
	}
	return all
}

// confirm makes sure that a step had its effect.
func (k *walk) confirm(step Step, act *chat.Call) (Move, *halt) {
	if step.Tool == catalog.RunScript && !k.isOld(act) {
		if stop := scriptVerdict(act); stop != nil {
			return Move{}, stop
		}
	}
	if s := submissionOf(step, act); s != nil {
		return k.judge(s)
	}
	seen := ChangeIn(act)
	switch check := k.latest(step, events.ToCheck); {
	case step.Expect.Text+step.Expect.Gone+step.Expect.State == "" || seen.shows(step.Expect):
		return Move{}, nil
	case step.Expect.State != "" && k.isOld(act):
		// The user was told, and chose to go on.
		return Move{}, nil
	case step.Expect.State != "":
		return Move{}, &halt{outcome: events.Failed, why: i18n.T("it ran, but did not leave “%s”.", "该步骤已执行，但结果不是“%s”。").With(step.Expect.State)}
	case k.pass.Mend && check != nil && k.isOld(check) && !confirms(check, act, true):
		return k.mend(step, checkOf(step), act)
	default:
		return k.check(step, act)
	}
}

func checkOf(step Step) events.Call {
	args := catalog.Args{"text": step.Expect.Text, "timeout": patienceMillis}
	if step.Expect.Gone != "" {
		args["text"], args["state"] = step.Expect.Gone, "hidden"
	}
	return events.Call{Tool: catalog.WaitElement, Args: string(plainjson.Of(args)), Workflow: &events.ForWorkflow{Step: step.ID, Errand: events.ToCheck}}
}

// confirms reports whether a wait shows a change. Text that was there all along does not, unless the user has since had a look.
func confirms(check, act *chat.Call, userLooked bool) bool {
	_, news := chat.DataIn(check.Result.Text)
	return check.Outcome() == events.Succeeded && (news || userLooked || !strings.Contains(act.Result.Text, noChangeShows))
}

func (k *walk) check(step Step, act *chat.Call) (Move, *halt) {
	check, call := k.latest(step, events.ToCheck), checkOf(step)
	switch {
	case check == nil || check.Round.Seq < act.Round.Seq:
		return Move{Call: &call}, nil
	case confirms(check, act, k.isOld(act)):
		return Move{}, nil
	case k.isOld(check) || check.Outcome() == events.Skipped:
		return Move{Call: &call}, nil
	case check.Result.URL == "" && check.Result.Millis < patienceMillis:
		// The wait broke off without seeing a page. To call that a failure would invite a second run.
		return Move{}, &halt{outcome: events.Unknown, why: i18n.T(
			"it ran, but its tab was closed or could not be read. Check whether it worked.", "该步骤已执行，但标签页已关闭或无法读取。请确认是否成功。")}
	}
	return Move{}, &halt{outcome: events.Failed, why: notShown(step.Expect), mendable: true}
}

func notShown(expect Expect) i18n.Text {
	if expect.Gone != "" {
		return i18n.T("it ran, but “%s” did not go away.", "该步骤已执行，但“%s”没有消失。").With(expect.Gone)
	}
	return i18n.T("it ran, but “%s” did not appear.", "该步骤已执行，但“%s”没有出现。").With(expect.Text)
}

// StandIn is what the journal holds in place of a secret parameter's value.
func StandIn(name string) string { return fmt.Sprintf("SECRET-%x-", name) }

// fillIn renders a step's templates, unless its condition leaves it out.
func (k *walk) fillIn(written Step) (step Step, secrets []string, runs bool, err error) {
	lookUp := func(name string) (string, error) {
		head, rest, _ := strings.Cut(name, ".")
		switch {
		case head == "step":
			id, field, _ := strings.Cut(rest, ".")
			return output(id, k.acted[id], field)
		case k.Workflow.namesSignIn(name):
			return "{{" + name + "}}", nil
		case k.Workflow.Parameter(head).Secret:
			secrets = append(secrets, head)
			return StandIn(head), nil
		case rest != "":
			return gjson.Get(k.values[head], rest).String(), nil
		default:
			return k.values[head], nil
		}
	}
	if condition, err := render(written.When, lookUp, verbatim); err != nil || written.When != "" && !truthy(condition) {
		return step, nil, false, err
	}
	step, err = written.rewrite(func(argument, template string) (string, error) {
		return render(template, lookUp, escaperFor(written.Tool, argument, k.PowerShell))
	})
	return step, secrets, !step.SkipEmpty || step.dropEmpty(written), err
}

// dropEmpty takes out the fields that have no value, and reports whether the step has anything left to do.
func (s *Step) dropEmpty(written Step) bool {
	fields, isForm := s.Args["fields"].([]any)
	if args := catalog.Args(s.Args); !isForm {
		return args.String("text")+args.String("key")+args.String("optionText") != ""
	}
	for i := len(fields) - 1; i >= 0; i-- {
		field, _ := fields[i].(map[string]any)
		// One that is written as empty is there to clear the field.
		if template, _ := written.Args["fields"].([]any)[i].(map[string]any); field["value"] == "" && template["value"] != "" {
			if fields = slices.Delete(fields, i, i+1); s.Targets != nil {
				s.Targets = slices.Delete(s.Targets, i, i+1)
			}
		}
	}
	s.Args["fields"] = fields
	return len(fields) > 0
}

func output(id string, call *chat.Call, field string) (string, error) {
	switch {
	case field == "success":
		return strconv.FormatBool(call != nil), nil
	case call == nil:
		return "", nil
	case field == "url":
		return call.Result.URL, nil
	case field == "tab" && call.Intent != nil:
		return strconv.Itoa(cmp.Or(call.Result.WorkingTab, call.Intent.Tab)), nil
	case field == "tab":
		return strconv.Itoa(call.Result.WorkingTab), nil
	case call.Result.Partial:
		return "", invalid("the output of “%s” is too long to pass on whole. Have that step read less.", "“%s”的输出过长，无法完整传递。请让该步骤少读取一些内容。", id)
	case call.Result.Length == 0 && (call.Tool == catalog.AgentFile || call.Tool == catalog.AgentExec) && call.Result.File == nil:
		// An empty file or a silent command gives nothing, not the tool's remark on that.
		return "", nil
	case call.Tool == catalog.RunScript:
		returned, _ := chat.DataIn(call.Result.Text)
		return returned, nil
	case call.Tool == catalog.AgentExec:
		return strings.TrimRight(call.Output(), "\r\n"), nil
	default:
		return call.Output(), nil
	}
}

// CutOff settles a pass whose page is gone. It begins afresh if it has done nothing that must not be done twice.
func (j *Job) CutOff(index int, pass *chat.Pass) *events.Pass {
	if !slices.ContainsFunc(pass.Calls, mayNotBeRepeated) {
		return &events.Pass{Index: index}
	}
	return &events.Pass{Index: index, Of: len(j.Passes), Name: j.Workflow.Name, Outcome: events.Unknown, Problem: &i18n.Problem{
		Code: "workflow_stopped", Message: i18n.T("The browser closed partway through. Check how far it got.", "浏览器在中途关闭，请确认已执行到哪一步。"),
	}}
}
