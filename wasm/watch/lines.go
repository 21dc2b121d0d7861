package watch

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// line is a line of a page, with the stretches that may differ by themselves taken out. It is a stored format.
type line struct {
	Text    string   `json:"text"`
	Rest    string   `json:"rest"`
	Moments []moment `json:"moments,omitempty"`
}

// moment is a time, a date or a token. An appointment at 14:30 looks like a clock for one minute a day, so it is
// never masked: two of them match if they read the same, or if each was noise when it was read.
type moment struct {
	Text string `json:"text"`
	// Stated is the time that the markup gives for it.
	Stated string `json:"stated,omitempty"`
	Noise  bool   `json:"noise,omitempty"`
}

const (
	clockSlack = 150 * time.Second
	month      = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`
	weekday    = `(?:\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?,? )?`
	unit       = `(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|month|year|mo|[smhdwy])s?`
	token      = `\b[0-9a-z][0-9a-z_-]{15,}\b`
)

func pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + source) })
}

var (
	// Its groups: a marked time and what it states; what is always noise; a date; a time of day; a token.
	moments = pattern(`⟦([^|⟧]*)\|([^⟧]*)⟧|(` + strings.Join([]string{
		`\b(?:(?:about|over|almost|less than) )?(?:(?:\d+ ?|an? |a few )` + unit + `,? )+ago\b`,
		`\b(?:just now|moments ago|yesterday|last (?:week|month|year))\b`,
		`\d+ ?(?:秒钟?|分钟|个?小时|天|周|个月|年)前|刚刚|昨天|前天`,
		`\bvor (?:\d+|eine[rm]) \pL+|\bil y a (?:\d+|une?) \pL+|\bhace (?:\d+|una?) \pL+`,
		`\b\d[\d.,]* ?(?:ms|µs)\b|\bin \d+\.\d+ ?s(?:ec(?:ond)?s?)?\b`,
		`\b\d[\d.,]*k? (?:views|visitors|(?:users |people )?(?:online|viewing))\b`,
	}, "|") + `)|(` + weekday + `(?:` + strings.Join([]string{
		`\b\d{4}[-/.]\d\d?[-/.]\d\d?T?`, `\b\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)\b`,
		`\b\d\d?(?:st|nd|rd|th)? ` + month + `(?:,? \d{4})?`, `\b` + month + ` \d\d?(?:st|nd|rd|th)?\b(?:,? \d{4})?`,
		`(?:\d{4}年)?\d\d?月\d\d?日(?: ?(?:星期|周)[一二三四五六日天])?`,
	}, "|") + `))|((?:[上下]午 ?)?\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?)|(` + token + `)`)
	booked    = pattern(`appointment|\bdue\b|deliver|availab|\bslot|depart|arriv|deadline|booking|meeting|预约|截止|送达|出发|到达`)
	elsewhere = pattern(`\b(?:(?:current|local|server) time|time (?:now|is|in)|now|clock|generated|rendered|as of)\b|当前时间|现在|北京时间`)
	countdown = pattern(`\b(?:(?:ends|starts|expires|closes) in|left|remaining|uptime)\b|倒计时|剩余`)
	session   = pattern(`(?:session|token|csrf|nonce|(?:request|trace|ray|correlation)[ -]?id|会话)\W*(?:id\W*)?$`)
	afternoon = pattern(`p\.?m|下午`)
	morning   = pattern(`a\.?m|上午`)
	digits    = pattern(`\d+`)
	figures   = pattern(`\d[\d.,]*`)
)

// readLine takes the time at which the page was read, in the user's zone.
func readLine(text string, now time.Time) line {
	var read line
	var shown, rest strings.Builder
	from := 0
	for _, at := range moments().FindAllStringSubmatchIndex(text, -1) {
		found, group := moment{Text: text[at[0]:at[1]]}, func(n int) bool { return at[2*n] >= 0 }
		switch {
		case group(1):
			found = marked(text[at[2]:at[3]], text[at[4]:at[5]], now)
		case group(3):
			found.Noise = true
		case group(4):
			found.Noise = isToday(found.Text, now) && !booked().MatchString(text)
		case group(5):
			found.Noise = isClock(found.Text, text, now)
		case !strings.ContainsAny(found.Text, "0123456789"):
			continue
		default:
			found.Noise = session().MatchString(text[:at[0]])
		}
		shown.WriteString(text[from:at[0]] + found.Text)
		rest.WriteString(text[from:at[0]] + "\x00")
		read.Moments, from = append(read.Moments, found), at[1]
	}
	read.Text, read.Rest = shown.String()+text[from:], rest.String()+text[from:]
	return read
}

func marked(text, stated string, now time.Time) moment {
	at, err := time.Parse(time.RFC3339, stated)
	inner := readLine(text, now)
	allNoise := len(inner.Moments) > 0 && !slices.ContainsFunc(inner.Moments, func(m moment) bool { return !m.Noise })
	return moment{Text: text, Stated: stated, Noise: allNoise || err == nil && now.Sub(at).Abs() < clockSlack}
}

func numbersIn(text string) (numbers []int) {
	for _, each := range digits().FindAllString(text, -1) {
		number, _ := strconv.Atoi(each) // one that is too long is no date
		numbers = append(numbers, number)
	}
	return numbers
}

func isToday(text string, now time.Time) bool {
	written := fmt.Sprint(numbersIn(text))
	for _, day := range []time.Time{now, now.UTC(), now.Add(-clockSlack)} {
		y, m, d := day.Year(), int(day.Month()), day.Day()
		forms := [][]int{{y, m, d}, {d, m, y}, {m, d, y}, {d, m, y % 100}, {m, d, y % 100}, {m, d}}
		if strings.Contains(strings.ToLower(text), strings.ToLower(day.Format("Jan"))) {
			forms = [][]int{{d}, {d, y}}
		}
		if slices.ContainsFunc(forms, func(form []int) bool { return fmt.Sprint(form) == written }) {
			return true
		}
	}
	return false
}

// isClock is true of the time now, here or in UTC. With seconds, or words that call it a clock, any zone will do.
func isClock(text, whole string, now time.Time) bool {
	parts := numbersIn(text)
	seconds := len(parts) > 2
	if seconds && countdown().MatchString(whole) {
		return true
	}
	if booked().MatchString(whole) {
		return false
	}
	hour := parts[0]
	if afternoon().MatchString(text) {
		hour = hour%12 + 12
	} else if morning().MatchString(text) {
		hour %= 12
	}
	near := func(zone *time.Location, period time.Duration) bool {
		y, m, d := now.In(zone).Date()
		off := now.Sub(time.Date(y, m, d, hour, parts[1], append(parts, 30)[2], 0, zone)).Abs() % period
		return min(off, period-off) < clockSlack
	}
	return near(now.Location(), 24*time.Hour) || near(time.UTC, 24*time.Hour) ||
		(seconds || elsewhere().MatchString(whole)) && near(time.UTC, 30*time.Minute)
}

func (a line) same(b line) bool {
	return a.Text == b.Text || a.Rest == b.Rest && slices.EqualFunc(a.Moments, b.Moments, func(a, b moment) bool {
		return a.Text == b.Text || a.Noise && b.Noise || a.Stated != "" && a.Stated == b.Stated
	})
}

// shape is a line's wording, whatever its figures.
func (a line) shape() string { return figures().ReplaceAllString(a.Rest, "#") }

func textOf(lines []line) string {
	texts := make([]string, len(lines))
	for i, each := range lines {
		texts[i] = each.Text
	}
	return strings.Join(texts, "\n")
}
