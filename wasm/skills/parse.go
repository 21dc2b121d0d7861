package skills

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	api "outrigger/shared/daemon"
	"outrigger/shared/lazy"
	"outrigger/shared/textfile"
)

const (
	// maxDescription is the Agent Skills spec's. Published skills exceed it, so a longer one is kept, and cut in lists.
	maxDescription = 1024
	maxFrontMatter = 32 << 10
)

var (
	frontMatter = lazy.Regexp(`(?ms)\A---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$`)
	// bareColon is a sentence with a colon and no quotes, which people type and YAML refuses.
	bareColon = lazy.Regexp(`(?m)^(description:[ \t]+)([^"'|>\s].*:\s.*)$`)
)

// Manifest is a SKILL.md.
type Manifest struct {
	Name        string
	Description string
	// Enabled is false where AI Helper wrote so.
	Enabled bool
	Body    string `yaml:"-"`
}

func invalid(en, zh string, args ...any) error { return api.Fail("invalid_skill", en, zh, args...) }

// Parse reads a SKILL.md. With no name of its own, the skill takes that of its folder.
func Parse(text, folder string) (Manifest, error) {
	m := Manifest{Enabled: true}
	switch text = textfile.Decode(text); {
	case len(text) > api.MaxSkillBytes:
		return m, invalid("SKILL.md is over %d MB. Move the detail to files beside it.", "SKILL.md 超过 %d MB，请把细节移到旁边的文件中。", api.MaxSkillBytes>>20)
	case !textfile.IsText([]byte(text)):
		return m, invalid("SKILL.md is not UTF-8 text. Save it as UTF-8.", "SKILL.md 不是 UTF-8 文本，请另存为 UTF-8。")
	}
	text = strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"))
	if found := frontMatter().FindStringSubmatch(text); found != nil {
		if err := m.readFrontMatter(found[1]); err != nil {
			return m, err
		}
		text = text[len(found[0]):]
	} else if strings.HasPrefix(text, "---") {
		return m, invalid("The front matter has no closing line. End it with ---.", "前置信息缺少结束行，请用 --- 结束。")
	}
	m.Name, m.Body = cmp.Or(strings.TrimSpace(m.Name), folder), strings.TrimSpace(text)
	if m.Description = strings.Join(strings.Fields(m.Description), " "); m.Description == "" && folder != "" {
		m.Description = opening(m.Body)
	}
	switch {
	case m.Name == "" || m.Description == "":
		return m, invalid("Start the skill with a name: line and a description: line, between two lines of ---.", "技能开头需要 name: 和 description: 两行，并放在两行 --- 之间。")
	case utf8.RuneCountInString(m.Name) > 64 || !validName(m.Name):
		return m, invalid("“%.80s” cannot be a name. Use up to 64 letters, digits and hyphens, as in weekly-report.", "“%.80s”不能作为名称。请使用最多 64 个字母、数字和连字符，例如 weekly-report。", m.Name)
	}
	return m, nil
}

// validName is wider than the spec's lower-case words, because AI Helper's skills have any name.
func validName(name string) bool {
	for at, r := range name {
		if !unicode.In(r, unicode.L, unicode.N) && (at == 0 || !unicode.IsMark(r) && !strings.ContainsRune(" _.-", r)) {
			return false
		}
	}
	return true
}

func (m *Manifest) readFrontMatter(source string) error {
	if len(source) > maxFrontMatter {
		return invalid("The front matter is over %d KB. Move the detail below it.", "前置信息超过 %d KB，请把细节移到正文中。", maxFrontMatter>>10)
	}
	// The opening line counts, so that an error gives the line as the editor has it.
	source = "\n" + source
	err := yaml.Unmarshal([]byte(source), m)
	if err == nil {
		return nil
	}
	if found := bareColon().FindStringSubmatch(source); found != nil {
		err = yaml.Unmarshal([]byte(strings.Replace(source, found[0], found[1]+strconv.Quote(found[2]), 1)), m)
	}
	if err != nil {
		return invalid("The front matter is not valid YAML: %.300s", "前置信息不是有效的 YAML：%.300s", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	return nil
}

// opening returns the start of the first line, which describes a skill of AI Helper's that has no description.
func opening(body string) string {
	line, _, _ := strings.Cut(body, "\n")
	runes := []rune(strings.TrimSpace(strings.TrimLeft(line, "#")))
	return string(runes[:min(len(runes), 200)])
}
