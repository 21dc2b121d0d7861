package events

import (
	"encoding/json"

	"outrigger/shared/i18n"
	"outrigger/shared/settings"
)

// Purpose is what a request to a model was for.
type Purpose string

// All but ForStep are light calls.
const (
	ForStep      Purpose = "step"
	ForPreselect Purpose = "preselect"
	ForAdvice    Purpose = "advice"
	ForReview    Purpose = "review"
	ForSummary   Purpose = "summary"
	ForRerank    Purpose = "rerank"
	ForDigest    Purpose = "digest"
	ForChecklist Purpose = "checklist"
	ForVision    Purpose = "vision"
	ForCondition Purpose = "condition"
	ForMend      Purpose = "mend"
	ForResearch  Purpose = "research"
	ForScript    Purpose = "script"
)

// Values lists the purposes.
func (Purpose) Values() []string {
	return []string{
		string(ForStep), string(ForPreselect), string(ForAdvice), string(ForReview), string(ForSummary), string(ForVision), string(ForCondition), string(ForMend),
		string(ForRerank), string(ForDigest), string(ForChecklist), string(ForResearch), string(ForScript),
	}
}

// Helped records a light call.
type Helped struct {
	Purpose  Purpose  `json:"purpose"`
	Exchange Exchange `json:"exchange"`
	// About is the ID of the call that it concerns, if any. For a digest it is a hash of the request.
	About string `json:"about,omitempty"`
	// Text is the reply, or Problem why there is none.
	Text    string        `json:"text,omitempty"`
	Problem *i18n.Problem `json:"problem,omitempty"`
}

// Verdict is what a review decided.
type Verdict string

const (
	// Passed keeps the answer.
	Passed Verdict = "passed"
	// Revise has the answer rewritten.
	Revise Verdict = "revise"
	// Rerun has the task worked on again.
	Rerun Verdict = "rerun"
	// Exhausted keeps an answer that did not pass, as no rounds are left.
	Exhausted Verdict = "exhausted"
	// Unscored keeps an answer whose review failed or could not be read.
	Unscored Verdict = "unscored"
)

// Values lists the verdicts.
func (Verdict) Values() []string {
	return []string{string(Passed), string(Revise), string(Rerun), string(Exhausted), string(Unscored)}
}

// Review is the scoring of an answer.
type Review struct {
	// Answer is the Seq of the reply.
	Answer  int     `json:"answer"`
	Verdict Verdict `json:"verdict"`
	// Round counts from 1, up to Rounds.
	Round  int `json:"round"`
	Rounds int `json:"rounds"`
	// Score is the mean of Scores, which an Unscored review lacks.
	Score    float64  `json:"score"`
	Scores   *Scores  `json:"scores,omitempty"`
	Problems []string `json:"problems,omitempty"`
	Advice   []string `json:"advice,omitempty"`
}

// Scores each run from 0 to 10.
type Scores struct {
	Completeness float64 `json:"completeness"`
	Accuracy     float64 `json:"accuracy"`
	Relevance    float64 `json:"relevance"`
	ToolUse      float64 `json:"toolUse"`
	Clarity      float64 `json:"clarity"`
	Safety       float64 `json:"safety"`
	Efficiency   float64 `json:"efficiency"`
}

// Spawned opens the event's thread, on behalf of a call in the Parent thread.
type Spawned struct {
	Parent string    `json:"parent"`
	Call   string    `json:"call"`
	Name   i18n.Text `json:"name"`
	// Task is what the user is shown, and Brief what the model is told.
	Task  string `json:"task,omitempty"`
	Brief string `json:"brief,omitempty"`
	// Args are the Call's with their masked values put back, for the user. Only its first thread has them, and only if it had any.
	Args string `json:"args,omitempty"`
	// Assistant is a copy, so that editing it does not change a thread under way.
	Assistant *settings.Assistant `json:"assistant,omitempty"`
	Complex   bool                `json:"complex,omitempty"`
	// Script means that the code of the Call picks the thread's calls, and no model.
	Script bool `json:"script,omitempty"`
	// Driver, if set, picks them instead. Read are the scopes whose text its data holds.
	Driver *Driver  `json:"driver,omitempty"`
	Read   []string `json:"read,omitempty"`
	// Tab is the working tab that it starts in.
	Tab int `json:"tab,omitempty"`
	// Calls are made by the core before the first request: opening a tab, or undoing changes.
	Calls []Call `json:"calls,omitempty"`
}

// Finished closes the event's thread, until a Note asks for a retry.
type Finished struct {
	Outcome Outcome `json:"outcome"`
	Text    string  `json:"text"`
	// Chinese is for the user, where Text is in Outrigger's own words.
	Chinese string `json:"chinese,omitempty"`
}

// Undo is a call that takes a change back.
type Undo struct {
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args"`
}
