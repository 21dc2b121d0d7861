package recording

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"outrigger/shared/catalog"
	"outrigger/shared/events"
	"outrigger/shared/lazy"
	"outrigger/wasm/chat"
	"outrigger/wasm/workflow"
)

const (
	expectRunes = 60
	// fewTexts is the most that a page has which is only there to give a result.
	fewTexts = 6
)

var (
	// varying matches what may differ from run to run: a template, a quotation, a word with a digit or an @ in it, or a time.
	varying = lazy.Regexp(`\\?\{\{.*?\}\}|“.*?”|".*?"|「.*?」|[!-z]*[\d@][!-z]*|…|•+|\b(just now|(a few |an? )?\w+ ago|today|yesterday)\b|\bnow$|刚刚|今天`)
	// announcing is how a message says that something worked, and hinting a word that a heading or a column may have too.
	announcing = lazy.Regexp(`(?i)success\w*|\bthanks?\b|\b(was|were|is|are|been) (now )?(\w+ed|sent|set|made|paid)\b|成功|感谢|谢谢`)
	hinting    = lazy.Regexp(`(?i)\b(saved|created|added|updated|changed|deleted|removed|placed|confirmed|received|booked|submitted|registered|sent|done|complete|welcome)\b|已\p{Han}`)
	notWords   = lazy.Regexp(`[^\pL\d]+`)
)

// request returns the one that a deed was for, or nil.
func (d deed) request() *chat.Receipt {
	taken := slices.DeleteFunc(slices.Clone(d.Receipts), func(each *chat.Receipt) bool { return each.Fate == events.Unsent || each.Status >= 400 })
	if len(taken) == 0 {
		return nil
	}
	return taken[max(slices.IndexFunc(taken, func(each *chat.Receipt) bool { return each.Status/100 == 3 }), 0)]
}

func (d deed) submits() bool { return d.request() != nil }

// expectation picks the signs of a deed's success that are most likely to be the same next time.
func (r *recorder) expectation(d deed, later []deed) workflow.Expect {
	seen := workflow.ChangeIn(d.Call)
	target, _, _ := d.target(0)
	if sent := d.request(); sent != nil && d.Tool != catalog.ManageTab {
		return r.submitted(d, sent, later)
	}
	for _, control := range seen.Altered {
		if d.set == nil && r.hasNoFacts && d.Tool == catalog.InteractElement && target.Name != "" && strings.Contains(control, target.Name) {
			return workflow.Expect{State: r.template(control)}
		}
	}
	// On the way to a submission, the next target shows that a step worked, and does not vary with the record.
	if d.set != nil || d.Tool == catalog.FillForm || d.Tool == catalog.SelectDropdown || slices.ContainsFunc(later, deed.submits) {
		return workflow.Expect{}
	}
	texts := r.news(d, slices.Concat(seen.Headings, seen.Texts))
	if text := cmp.Or(r.wordOf(texts, announcing()), r.wordOf(texts, hinting())); text != "" || r.recordSegments != nil && d.moved() {
		return workflow.Expect{Text: text}
	}
	if text := r.firstSteady(texts); text != "" {
		return workflow.Expect{Text: text}
	}
	if target.Name != "" && slices.Contains(seen.Gone, target.Name) {
		return workflow.Expect{Gone: r.template(target.Name)}
	}
	return workflow.Expect{}
}

// submitted records what a submission that was taken looked like.
func (r *recorder) submitted(d deed, sent *chat.Receipt, later []deed) workflow.Expect {
	expect := workflow.Expect{Sent: sent.Method + " " + r.pattern(sent.URL), Status: sent.Status}
	seen, ledTo := workflow.ChangeIn(d.Call), d.Result.URL
	if len(later) > 0 && later[0].Tool == catalog.WaitElement {
		then := workflow.ChangeIn(later[0].Call)
		seen.Texts, ledTo = slices.Concat(seen.Texts, then.Headings, then.Texts), cmp.Or(later[0].Result.URL, ledTo)
	}
	// A heading is the likeliest to stand over a refusal too.
	texts := r.news(d, slices.Concat(seen.Texts, seen.Headings))
	expect.Text = r.wordOf(texts, announcing())
	if path := workflow.PathOf(ledTo); path != workflow.PathOf(d.Intent.Page) && strings.HasPrefix(path, "/") {
		// The rest of a full page is the record's, and says less than having been led there.
		if expect.Page = r.pattern(ledTo); len(texts) > fewTexts {
			return expect
		}
	}
	if expect.Text == "" && d.set == nil && len(texts) <= fewTexts {
		expect.Text = r.wordOf(texts, hinting())
	}
	// On a record's page, or beside a new row, any other text may be that record's.
	if expect.Text == "" && d.set == nil && len(texts) <= fewTexts && !r.namesRecord() && !slices.ContainsFunc(texts, r.isKnown) {
		expect.Text = r.firstSteady(texts)
	}
	return expect
}

// news leaves out the texts that the run had seen before a deed.
func (r *recorder) news(d deed, texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool {
		first, ok := r.firstSeen[text]
		return ok && first < d.ResultSeq
	})
}

// pattern returns an address's path, with * for each part that is this record's.
func (r *recorder) pattern(address string) string {
	segments := strings.Split(workflow.PathOf(address), "/")
	for i, segment := range segments {
		text, _ := url.PathUnescape(segment) // PathOf escaped it
		_, isValue := r.find(func(k knownValue) bool {
			own, value := workflow.Slug(text), workflow.Slug(k.value)
			return own != "" && (own == value || len(value) >= leastBytes && strings.Contains("_"+own+"_", "_"+value+"_"))
		})
		if isValue || strings.ContainsAny(text, "0123456789") || slices.Contains(r.recordSegments, segment) {
			segments[i] = "*"
		}
	}
	return cmp.Or(strings.Join(segments, "/"), "/")
}

// noteRecordPage keeps the parts of a path that picking a record led to.
func (r *recorder) noteRecordPage(d deed) {
	from := strings.Split(workflow.PathOf(d.Intent.Page), "/")
	for _, segment := range strings.Split(workflow.PathOf(d.Result.URL), "/") {
		if !slices.Contains(from, segment) && !slices.Contains(pageWords, segment) {
			r.recordSegments = append(r.recordSegments, segment)
		}
	}
}

// steadyParts splits a page's text at each number, quotation and word of a value.
func (v *values) steadyParts(text string) (parts []string) {
	var own []string
	for _, k := range v.known {
		own = append(own, notWords().Split(strings.ToLower(k.value), -1)...)
	}
	for _, part := range varying().Split(v.template(text), -1) {
		var words []string
		for _, word := range append(strings.Fields(part), "") {
			bare := strings.ToLower(notWords().Split(strings.TrimLeft(word, `("'“`), 2)[0])
			if word != "" && (len(bare) < 2 || !slices.Contains(own, bare)) && utf8.RuneCountInString(strings.Join(words, " ")) < expectRunes {
				words = append(words, word)
				continue
			}
			if part := strings.Trim(strings.Join(words, " "), punctuation); len(part) > leastBytes {
				parts = append(parts, part)
			}
			words = nil
		}
	}
	return parts
}

const punctuation = " .,:;!?#()\"'“”，。：！-–"

// steadyPart returns the longest of those parts, or the parameter that is all of the text.
func (v *values) steadyPart(text string) string {
	if parts := v.steadyParts(text); parts != nil {
		return slices.MaxFunc(parts, func(a, b string) int { return len(a) - len(b) })
	}
	if template := v.template(text); workflow.IsOneTag(template) {
		return template
	}
	return ""
}

func (v *values) firstSteady(texts []string) string {
	for _, text := range texts {
		if steady := v.steadyPart(text); steady != "" {
			return steady
		}
	}
	return ""
}

// wordOf returns the words around the first sign of success, as far as a name or the end of the clause.
func (v *values) wordOf(texts []string, sign *regexp.Regexp) string {
	isName := func(word string) bool { return unicode.IsUpper([]rune(word)[0]) }
	endsClause := func(word string) bool { return strings.TrimRight(word, ".,;:!") != word }
	for _, text := range texts {
		for _, part := range v.steadyParts(text) {
			at := sign.FindStringIndex(part)
			if at == nil {
				continue
			}
			words := strings.Fields(part)
			from, to := len(strings.Fields(part[:at[0]]+"x"))-1, len(strings.Fields(part[:at[1]]))
			for to < len(words) && !endsClause(words[to-1]) && !isName(words[to]) {
				to++
			}
			for from > 0 && !endsClause(words[from-1]) && !isName(words[from-1]) {
				from--
			}
			// "Member updated" starts with a capital, but is not a name.
			if from == 1 && len(words) == 2 && strings.HasPrefix(text, part) {
				from = 0
			}
			return strings.Trim(strings.Join(words[from:to], " "), punctuation)
		}
	}
	return ""
}
