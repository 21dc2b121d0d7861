package teach

import (
	"cmp"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
	"outrigger/wasm/hiding"
	"outrigger/wasm/recording"
	"outrigger/wasm/signin"
)

const shownRunes = 80

var errNothingShown = i18n.Fail("bad_workflow", "Nothing was recorded. Press Record, and do the job in a web page before you stop.",
	"没有录到任何操作。请点击“录制”，在网页中完成操作后再停止。")

// Lesson is a recording, read as steps.
type Lesson struct {
	showing wire.Showing
	steps   []step
}

// Read leaves out what happened on sites that are closed by now.
func Read(showing wire.Showing, locks settings.Locks) Lesson {
	return Lesson{showing, stepsOf(showing, locks)}
}

// Offers returns the sign-ins that were typed and are not among those saved, with their passwords.
func (l Lesson) Offers(saved signin.List) []wire.SignInDraft { return offersIn(l.steps, saved) }

// View returns what the panel shows. hider has the saved secrets.
func (l Lesson) View(saved signin.List, hider hiding.Hider) wire.Teaching {
	view := wire.Teaching{State: l.showing.State, Steps: []wire.TaughtStep{}}
	for _, each := range withoutSecrets(l.steps, saved, hider) {
		view.Steps = append(view.Steps, wire.TaughtStep{ID: each.ID, Label: each.label(), Value: chat.Clip(each.value(), shownRunes)})
	}
	for _, offer := range l.Offers(saved) {
		view.Offers = append(view.Offers, offer.Info)
	}
	return view
}

// Draft returns the workflow for review.
func (l Lesson) Draft(saved signin.List, hider hiding.Hider, tools catalog.Catalog) (wire.WorkflowText, error) {
	steps := withoutSecrets(l.steps, saved, hider)
	if len(steps) == 0 {
		return wire.WorkflowText{}, errNothingShown
	}
	for _, each := range l.steps {
		if each.isSecret() {
			hider = hider.With(each.Fill.Value)
		}
	}
	return recording.Shown(hider.Hide(l.name(steps)), runOf(steps), tools)
}

// name calls a job after the page from which it last sent something.
func (l Lesson) name(steps []step) string {
	last := steps[len(steps)-1]
	for _, each := range steps {
		if len(each.writes()) > 0 {
			last = each
		}
	}
	for _, each := range l.showing.Observations {
		if each.Sight != nil && each.Sight.Whole && each.Page == last.Page && each.Sight.Title != "" {
			return each.Sight.Title
		}
	}
	return gate.ScopeOf(last.Page)
}

func (s step) label() i18n.Text {
	var name string
	if s.Target != nil {
		name = chat.Clip(cmp.Or(s.Target.Name, s.Target.Context, s.Target.Role), shownRunes)
	}
	switch {
	case s.Fill != nil && s.Fill.File:
		return i18n.T("Choose a file", "选择文件")
	case s.isTick() && s.Fill.Value == "false":
		return i18n.T("Untick “%s”", "取消勾选“%s”").With(name)
	case s.isTick():
		return i18n.T("Tick “%s”", "勾选“%s”").With(name)
	case s.Fill != nil:
		return i18n.T("Fill in “%s”", "填写“%s”").With(name)
	case s.Copy != nil:
		return i18n.T("Copy from the page", "从页面复制")
	case s.Dialog != nil && s.Dialog.Accepted:
		return i18n.T("Accept the dialog", "确认对话框")
	case s.Dialog != nil:
		return i18n.T("Dismiss the dialog", "取消对话框")
	case s.goesBack:
		return i18n.T("Go back", "后退")
	case s.Arrival != nil:
		return i18n.T("Open an address", "打开网址")
	case s.Press.Key != "":
		return i18n.T("Press %s", "按 %s 键").With(s.Press.Key)
	case s.Press.Action == "hover":
		return i18n.T("Point at “%s”", "指向“%s”").With(name)
	default:
		return i18n.T("Click “%s”", "点击“%s”").With(name)
	}
}

func (s step) isTick() bool {
	return s.Fill != nil && s.Field != nil && (s.Field.Kind == events.ToggleField || s.Field.Kind == events.RadioField)
}

func (s step) value() string {
	switch {
	case s.Fill != nil && s.Fill.Masked && !s.isSignIn():
		return events.Withheld
	case s.Fill != nil && !s.isTick():
		return s.Fill.Value
	case s.Copy != nil:
		return s.Copy.Text
	case s.Dialog != nil:
		return s.Dialog.Text
	case s.Arrival != nil && !s.goesBack:
		return cmp.Or(s.Arrival.Typed, s.Page)
	default:
		return ""
	}
}
