// Package i18n holds wording that the core writes for people. It carries both
// languages, so a chat reads correctly after the user switches language.
package i18n

import (
	"errors"
	"fmt"
)

// Text is one phrase in English and Simplified Chinese.
type Text struct {
	En string `json:"en"`
	Zh string `json:"zh"`
}

// T pairs the two wordings of a phrase.
func T(en, zh string) Text { return Text{En: en, Zh: zh} }

// With fills both wordings' format verbs. A Text argument gives its own language to each.
func (t Text) With(args ...any) Text {
	en, zh := make([]any, len(args)), make([]any, len(args))
	for i, arg := range args {
		en[i], zh[i] = arg, arg
		if text, ok := arg.(Text); ok {
			en[i], zh[i] = text.En, text.Zh
		}
	}
	return Text{En: fmt.Sprintf(t.En, en...), Zh: fmt.Sprintf(t.Zh, zh...)}
}

// Problem is an error for the user: Message names the cause and the next step.
type Problem struct {
	// Code is stable, for programs.
	Code    string `json:"code"`
	Message Text   `json:"message"`
	// Detail quotes what a server or the browser said.
	Detail string `json:"detail,omitempty"`
	// InSettings is true when the remedy is a change of settings.
	InSettings bool `json:"inSettings,omitempty"`
}

// Fail words a problem in both languages.
func Fail(code, en, zh string, args ...any) *Problem {
	return &Problem{Code: code, Message: T(en, zh).With(args...)}
}

// FailInSettings words a problem whose remedy is a change of settings.
func FailInSettings(code, en, zh string, args ...any) *Problem {
	problem := Fail(code, en, zh, args...)
	problem.InSettings = true
	return problem
}

func (p *Problem) Error() string {
	if p.Detail == "" {
		return p.Message.En
	}
	return p.Message.En + " (" + p.Detail + ")"
}

// AsProblem returns the Problem inside err, or reports err as a fault of ours.
func AsProblem(err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	return &Problem{
		Code:    "internal",
		Message: T("Something went wrong inside Outrigger. Your chat is saved; try again.", "Outrigger 内部出错。对话已保存，请重试。"),
		Detail:  err.Error(),
	}
}
