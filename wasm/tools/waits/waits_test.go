package waits

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"outrigger/shared/events"
	"outrigger/wasm/run/runtest"
)

func newRig(t *testing.T) *runtest.Rig {
	rig := runtest.New(t, nil)
	rig.Handlers = Tools{Tabs: rig.Tabs}.Handlers()
	return rig
}

func TestAQuestionGivesTheUsersAnswer(t *testing.T) {
	rig := newRig(t)
	asked := rig.Call(`clarify_question {"question":"Which size?","options":["S","L"],"recommendedOption":1}`)
	if question := asked.Approval.Question; question.Text != "Which size?" || question.Options[question.Recommended] != "L" {
		t.Errorf("the user was asked %+v", question)
	}
	if told := rig.Answer(asked, events.AllowOnce, "M").Text; !strings.HasSuffix(told, "answered: M") {
		t.Errorf("the result is %q", told)
	}
}

func TestAWaitIsCutToItsLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		newRig(t).Call(`wait_time {"timeout":999999}`)
		if waited := time.Since(began); waited != maxWaitMillis*time.Millisecond {
			t.Errorf("it waited %v", waited)
		}
	})
}
