package preselect

import (
	"slices"
	"strings"

	"outrigger/shared/lazy"
	"outrigger/wasm/gate"
)

// maxRankedBytes is small because the composer asks at each keystroke.
const maxRankedBytes = 600

// Situation is what is known of a message beside its words.
type Situation struct {
	// Title and Site are those of the page in view.
	Title, Site string
	// OtherSubject means that "this" or "it" may well be something else: an attachment, or an earlier answer.
	OtherSubject bool
}

var (
	quotation = lazy.Regexp(`"[^"]*"|“[^”]*”|「[^」]*」|《[^》]*》|(?:^|\s)'[^']+'`)
	mailbox   = lazy.Regexp(`[\w.+-]+@[\w.-]+`)
	dotted    = lazy.Regexp(`\w[!-~]*[.:][!-~]*[\w/]`)
	// laterClauses passes over a few words of greeting.
	laterClauses = lazy.Regexp(`^(\p{Han}{6,}?|.{16,}?)(?:[,.?;!] | and |[，。？；！]).*`)
	// material is text that the message brings for the model to work on.
	material = lazy.Regexp("(?s)(?:: |：|\n|```).*")
)

// AboutPage reports whether a message is about the page in view. It wants evidence: a wrong yes sends
// the page's text for nothing, while a wrong no costs one request.
func AboutPage(message string, in Situation) bool {
	is := pageCues()
	whole := ownWords(message, in.Site)
	request := material().ReplaceAllString(whole, "")
	// Further on, "it" and "the price" mostly belong to something that the message itself has named.
	start := laterClauses().ReplaceAllString(request, "$1")
	bringsText := request != whole || strings.Contains(whole, quoteMark)
	switch {
	case is.thePage.MatchString(request):
		return true
	case is.elsewhere.MatchString(request) || namesOtherService(request, in):
		return false
	case in.OtherSubject:
		return !is.general.MatchString(request) && (is.control.MatchString(request) || is.record.MatchString(request) && is.operation.MatchString(request))
	case bringsText && is.textWork.MatchString(request):
		return false
	case is.pointing.MatchString(is.emptyPronoun.ReplaceAllString(start, " ")) && !is.coding.MatchString(request):
		return true
	case is.general.MatchString(request) || is.coding.MatchString(request):
		return false
	}
	orders := whole
	if is.question.MatchString(start) {
		orders = start
	}
	return is.operation.MatchString(orders) || is.control.MatchString(request) || is.lacksSubject.MatchString(request) ||
		is.record.MatchString(request) && is.particular.MatchString(request) ||
		is.detail.MatchString(start) && !is.ofSomethingElse.MatchString(request) || sharesSubject(request, in.Title)
}

// These stand for what ownWords takes out.
const (
	quoteMark = "_quote_"
	siteMark  = "_site_"
)

// ownWords returns the start of a message in lower case, with marks for what says nothing of its intent.
func ownWords(message, site string) string {
	text := strings.ReplaceAll(strings.ToLower(head(strings.TrimSpace(message), maxRankedBytes)), "’", "'")
	text = mailbox().ReplaceAllString(quotation().ReplaceAllString(text, " "+quoteMark+" "), "_mail_")
	return strings.TrimSpace(dotted().ReplaceAllStringFunc(text, func(found string) string {
		switch named := gate.Named(found); {
		case named == nil:
			return found
		case named[0] == site:
			return "here"
		default:
			return siteMark
		}
	}))
}

// namesOtherService reports whether the message sends the work to a well-known service that is not the one in view.
func namesOtherService(request string, in Situation) bool {
	inView := strings.ToLower(in.Title + " " + in.Site)
	return slices.ContainsFunc(pageCues().service.FindAllStringSubmatch(request, -1), func(found []string) bool {
		return !strings.Contains(inView, found[1]+found[2])
	})
}

// sharesSubject reports whether the title has two of the message's terms, or one of very few.
func sharesSubject(request, title string) bool {
	titled := slices.Collect(terms(head(title, maxDescriptionBytes)))
	asked := slices.DeleteFunc(slices.Compact(slices.Sorted(terms(request))), func(term string) bool { return everyday[term] })
	shared := 0
	for _, term := range asked {
		if slices.Contains(titled, term) {
			shared++
		}
	}
	return shared >= 2 || shared == 1 && len(asked) <= 3
}
