package agent

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/i18n"
	"outrigger/shared/plainjson"
	"outrigger/shared/wire"
	"outrigger/wasm/chat"
	"outrigger/wasm/gate"
)

const (
	maxAttachedTabs = 20
	// leastShare is the fewest tokens worth reading of a tab or a file.
	leastShare = 200
	// readAheadBytes is how much of a file is fetched for each token of a page.
	readAheadBytes = 8
)

var (
	problemManyTabs = &i18n.Problem{Code: "too_large", Message: i18n.T(
		"A message can have at most %d tabs. Remove some.", "一条消息最多附带 %d 个标签页，请移除一些。").With(maxAttachedTabs)}
	problemTabGone = &i18n.Problem{Code: "no_page", Message: i18n.T(
		"An attached tab is closed or shows no web page. Remove it and send again.", "附带的某个标签页已关闭或不是网页。请移除后重新发送。")}
)

func problemPageClosed(address string) error {
	return &i18n.Problem{Code: "no_page", Message: i18n.T(
		"This message came with %s, which is no longer open. Open it, then try again.", "这条消息附带的 %s 已关闭。请重新打开后再试。").With(chat.Clip(address, 200))}
}

type attachmentArgs struct {
	Name   string `json:"name"`
	Copy   int    `json:"copy"`
	Cursor int    `json:"cursor,omitempty"`
}

func (s *session) addRead(message *events.Message, tool string, args any) {
	message.Reads = append(message.Reads, events.Call{ID: s.newCallID(len(message.Reads)), Tool: tool, Args: string(plainjson.Of(args))})
}

// attachTabs has the core read the tabs for the message, and brings their sites into the scope.
func (s *session) attachTabs(message *events.Message, ids []int) error {
	if len(ids) > maxAttachedTabs {
		return problemManyTabs
	}
	for _, id := range ids {
		tab, err := s.engine.Browser.Tab(id)
		if err != nil {
			return err
		}
		if tab == nil || gate.ScopeOf(tab.URL) == "" {
			return problemTabGone
		}
		if err := s.engine.refuseClosed(tab.URL); err != nil {
			return err
		}
		message.Tabs, message.Scopes = append(message.Tabs, *tab), append(message.Scopes, gate.ScopeOf(tab.URL))
		s.addRead(message, catalog.PageContent, map[string]int{"tabId": id})
	}
	if len(ids) > 0 {
		message.Context += fmt.Sprintf("\n[Attached: tabs %v. Their text comes last, in that order]", ids)
	}
	return nil
}

// attachFiles has the core read the start of each of the message's files.
func (s *session) attachFiles(message *events.Message) {
	for _, file := range message.Attachments {
		if file.Readable() {
			s.addRead(message, catalog.ReadAttachment, map[string]string{"name": file.Name, "id": file.ID})
		}
	}
}

// recompose gives an edited message the original's files, and the tabs that show its pages now.
func (s *session) recompose(original *events.Message, sent wire.Send, tab *events.Tab) (*events.Message, error) {
	sent.Attachments, sent.Servers, sent.Skill, sent.Tabs = original.Attachments, original.Servers, original.Skill, nil
	for _, attached := range original.Tabs {
		open := s.engine.tabShowing(attached.URL, nil)
		if open == nil {
			return nil, problemPageClosed(attached.URL)
		}
		sent.Tabs = append(sent.Tabs, open.ID)
	}
	if isEmpty(sent) {
		return nil, problemEmptyMessage
	}
	sent.Research, sent.Look = original.Research, lookAgain(original, tab)
	message := s.compose(sent, tab)
	return message, s.attachTabs(message, sent.Tabs)
}

func filesNamed(files []events.File, name string) []events.File {
	return slices.DeleteFunc(slices.Clone(files), func(file events.File) bool { return file.Name != name })
}

func unreadNote(file events.File) string {
	if file.Readable() {
		return ""
	}
	return "; it cannot be read, only uploaded"
}

func isBrought(call *chat.Call) bool { return call.Round != nil && call.Round.Message != nil }

// bringsFile reports whether the call is the user's own handing over of a file, which no tool switch prevents.
func bringsFile(call *chat.Call) bool { return isBrought(call) && call.Tool == catalog.ReadAttachment }

// pageFor returns the tokens that a call's output is paged to. A message's reads share the room of one result.
func (r *runner) pageFor(call *chat.Call) int {
	limits := r.budget()
	if !isBrought(call) {
		return limits.Page()
	}
	if call.IsFirstLook() {
		return min(lookTokens, limits.Request/6)
	}
	if r.researching() {
		return broughtTokens
	}
	return min(limits.Page(), max(limits.Result()/len(call.Round.Calls), leastShare))
}

// attachmentTools returns the tools that the chat's files call for.
func (r *runner) attachmentTools() []*catalog.Tool {
	tool := r.engine.Catalog.Find(catalog.ReadAttachment)
	if tool == nil || !r.mayUse(tool) || !slices.ContainsFunc(r.Attachments, func(file events.File) bool { return file.TextID != "" }) {
		return nil
	}
	return []*catalog.Tool{tool}
}

func (r *runner) readAttachment(a *attempt) (wire.BrowserResult, error) {
	copies := filesNamed(r.Attachments, a.args.String("name"))
	byID := 1 + slices.IndexFunc(copies, func(file events.File) bool { return file.ID == a.args.String("id") })
	args := attachmentArgs{Name: a.args.String("name"), Copy: cmp.Or(byID, a.args.Int("copy"), len(copies)), Cursor: a.args.Int("cursor")}
	if args.Copy < 1 || args.Copy > len(copies) {
		var names []string
		for _, file := range r.Attachments {
			names = append(names, file.Name)
		}
		return wire.BrowserResult{Failed: true, Text: fmt.Sprintf("There is no such attachment. This chat has %d.", len(names)), Data: joinLines(names...)}, nil
	}
	file := copies[args.Copy-1]
	heading := fmt.Sprintf("%q", chat.Clip(file.Name, 255))
	switch {
	case file.PictureID != "":
		return wire.BrowserResult{Text: heading + " is an image.", Image: &events.File{ID: file.PictureID, Name: file.Name, Type: "image/jpeg"}}, nil
	case file.TextID == "":
		return wire.BrowserResult{}, failure("%s cannot be read, only uploaded.", heading)
	case args.Cursor < 0 || args.Cursor >= file.TextSize:
		return wire.BrowserResult{}, failure("the cursor must be from 0 to %d.", file.TextSize-1)
	}
	page, end, err := r.textPage(file, args.Cursor, r.pageFor(a.call))
	if err != nil {
		return wire.BrowserResult{}, failure("%s is no longer stored. Ask the user to attach it again.", heading)
	}
	reply := wire.BrowserResult{Text: heading + ":", Data: page, Partial: len(page) < file.TextSize}
	if args.Cursor = end; end < file.TextSize {
		reply.Hint = fmt.Sprintf("Read to byte %d of %d. For more, call %s %s.", end, file.TextSize, catalog.ReadAttachment, plainjson.Of(args))
	}
	return reply, nil
}

// textPage returns the file's text from the cursor that fits in tokens, and where the next page starts.
func (r *runner) textPage(file events.File, cursor, tokens int) (page string, end int, err error) {
	part, err := r.engine.Browser.ReadPart(file.TextID, cursor, cursor+tokens*readAheadBytes)
	if err != nil {
		return "", 0, err
	}
	// Either end may fall inside a character.
	for len(part) > 0 && !utf8.RuneStart(part[0]) {
		part, cursor = part[1:], cursor+1
	}
	page = r.engine.Counter.FirstPage(strings.ToValidUTF8(string(part), ""), tokens)
	return page, cursor + len(page), nil
}
