package daemon

import "strings"

var toLF = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Apply returns the edited text, and how many places were replaced.
func (r EditRequest) Apply(text string) (string, int, error) {
	if r.OldText == "" {
		return "", 0, Fail(CodeBadRequest, "oldText is empty. Give the text to replace.", "oldText 为空，请给出要替换的文本。")
	}
	// Models write \n whatever the file has.
	crlf := strings.Count(text, "\r\n")
	if crlf > 0 && (crlf == strings.Count(text, "\n") || !strings.Contains(text, r.OldText)) && !strings.HasPrefix(r.OldText, "\r") {
		toCRLF := strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n")
		r.OldText, r.NewText = toCRLF.Replace(r.OldText), toCRLF.Replace(r.NewText)
	}
	switch count := strings.Count(text, r.OldText); {
	case count == 0 && strings.Contains(toLF.Replace(text), toLF.Replace(r.OldText)):
		return "", 0, Fail(CodeNoMatch, "The file's line endings differ from oldText's. Replace one line at a time.", "文件的换行符与 oldText 的不同，请逐行替换。")
	case count == 0:
		return "", 0, Fail(CodeNoMatch, "oldText is not in the file. Read the file, and copy the text exactly.", "文件中没有 oldText。请先读取文件，再原样复制文本。")
	// Occurrences that overlap are ambiguous too, though Count sees one.
	case strings.Index(text, r.OldText) != strings.LastIndex(text, r.OldText) && !r.ReplaceAll:
		return "", 0, Fail(CodeAmbiguous, "oldText occurs %d times. Give more of the text around it, or set replaceAll.", "oldText 出现了 %d 次。请带上更多上下文，或设置 replaceAll。", max(count, 2))
	case len(text)+count*(len(r.NewText)-len(r.OldText)) > MaxFileBytes:
		return "", 0, Fail(CodeTooLarge, "The edited file would be over %d MB.", "编辑后的文件将超过 %d MB。", MaxFileBytes>>20)
	default:
		return strings.ReplaceAll(text, r.OldText, r.NewText), count, nil
	}
}
