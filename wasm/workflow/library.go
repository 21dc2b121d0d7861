package workflow

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"outrigger/shared/catalog"
	api "outrigger/shared/daemon"
	"outrigger/shared/i18n"
	"outrigger/shared/lazy"
	"outrigger/shared/skillfiles"
	"outrigger/shared/wire"
	"outrigger/wasm/skills"
)

var (
	errGone     = invalid("That workflow is no longer there. Choose another from the list.", "该工作流已不存在，请从列表中另选一个。")
	errOnDaemon = invalid("This workflow is in agentd's skills folder. Change the file there.", "此工作流位于 agentd 的 skills 文件夹中，请在那里修改文件。")
	notInNames  = lazy.Regexp(`[^\p{L}\p{N}]+`)
)

// Library is the workflows in the skills folders.
type Library struct {
	Folders *skills.Folders
	Tools   catalog.Catalog
}

func (l Library) parse(folder skills.Folder, file api.SkillFile) (*Workflow, error) {
	if file.Unread != "" {
		return nil, invalid("The file was not read: %s.", "未能读取该文件：%s。", file.Unread)
	}
	w, err := Parse(file.Text, l.Tools)
	if err == nil && slices.Contains(folder.Disabled, w.Name) {
		w.Off = true
	}
	return w, err
}

// List includes the files that do not load, each with its problem.
func (l Library) List(ctx context.Context) wire.Workflows {
	all := wire.Workflows{List: []wire.WorkflowInfo{}}
	for _, folder := range l.Folders.List(ctx) {
		if folder.Err != nil {
			all.Problem = i18n.AsProblem(folder.Err)
		}
		for _, file := range folder.Files {
			if !skillfiles.IsWorkflow(file.Path) {
				continue
			}
			ref := wire.WorkflowRef{File: file.Path, Daemon: folder.Daemon}
			if w, err := l.parse(folder, file); err != nil {
				all.List = append(all.List, wire.WorkflowInfo{Ref: ref, Name: file.Path, Problem: i18n.AsProblem(err)})
			} else {
				all.List = append(all.List, w.Info(ref))
			}
		}
	}
	slices.SortStableFunc(all.List, func(a, b wire.WorkflowInfo) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return all
}

// Usable lists those that load and are switched on.
func (l Library) Usable(ctx context.Context) []wire.WorkflowInfo {
	return slices.DeleteFunc(l.List(ctx).List, func(each wire.WorkflowInfo) bool { return each.Problem != nil || each.Off })
}

func (l Library) find(ctx context.Context, ref wire.WorkflowRef) (skills.Folder, api.SkillFile, error) {
	for _, folder := range l.Folders.List(ctx) {
		if folder.Daemon != ref.Daemon {
			continue
		}
		if at := slices.IndexFunc(folder.Files, func(file api.SkillFile) bool { return file.Path == ref.File }); at >= 0 && skillfiles.IsWorkflow(ref.File) {
			return folder, folder.Files[at], nil
		} else if folder.Err != nil {
			return folder, api.SkillFile{}, folder.Err
		}
	}
	return skills.Folder{}, api.SkillFile{}, errGone
}

// Load returns a workflow as its file is now.
func (l Library) Load(ctx context.Context, ref wire.WorkflowRef) (*Workflow, error) {
	folder, file, err := l.find(ctx, ref)
	if err != nil {
		return nil, err
	}
	return l.parse(folder, file)
}

// Read returns a workflow's file, whether or not it loads.
func (l Library) Read(ctx context.Context, ref wire.WorkflowRef) (wire.WorkflowText, error) {
	_, file, err := l.find(ctx, ref)
	return wire.WorkflowText{Ref: &ref, Text: file.Text}, err
}

// Save checks a workflow and keeps its text in the browser. One from agentd is saved as a copy.
func (l Library) Save(ctx context.Context, given wire.WorkflowText) (info wire.WorkflowInfo, _ error) {
	w, err := Parse(given.Text, l.Tools)
	if err != nil {
		return info, err
	}
	own := slices.DeleteFunc(l.List(ctx).List, func(other wire.WorkflowInfo) bool { return other.Ref.Daemon != "" })
	ref := newRef(w.Name, given.Text, own)
	if given.Ref != nil && slices.ContainsFunc(own, func(other wire.WorkflowInfo) bool { return other.Ref == *given.Ref }) {
		ref = *given.Ref
	}
	for _, other := range own {
		if other.Ref == ref || !strings.EqualFold(other.Name, w.Name) {
			continue
		}
		if stored, err := l.Read(ctx, other.Ref); err == nil && stored.Text == given.Text {
			return other, nil
		}
		return info, invalid("There is already a workflow named “%s”. Change the name, or edit that one.", "已有名为“%s”的工作流。请更改名称，或编辑已有的那个。", w.Name)
	}
	return w.Info(ref), l.Folders.Overwrite(ref.File, []byte(given.Text))
}

func newRef(name, text string, taken []wire.WorkflowInfo) wire.WorkflowRef {
	stem, extension := cmp.Or(Slug(name), "workflow"), ".yaml"
	if json.Valid([]byte(text)) {
		extension = ".json"
	}
	return wire.WorkflowRef{File: Unique(stem, func(stem string) bool {
		return slices.ContainsFunc(taken, func(other wire.WorkflowInfo) bool { return other.Ref.File == stem+extension })
	}) + extension}
}

// Slug makes an ID or a file name of some words.
func Slug(words string) string {
	return strings.Trim(fmt.Sprintf("%.32s", strings.Trim(notInNames().ReplaceAllString(strings.ToLower(words), "_"), "_")), "_")
}

// Unique numbers a name until it is not taken.
func Unique(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}

// Delete removes one of the browser's own workflows.
func (l Library) Delete(ref wire.WorkflowRef) error {
	switch {
	case ref.Daemon != "":
		return errOnDaemon
	case !skillfiles.IsWorkflow(ref.File):
		return errGone
	default:
		return l.Folders.Erase(ref.File)
	}
}
