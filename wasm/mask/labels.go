package mask

import (
	"slices"
	"strings"

	"outrigger/shared/lazy"
)

// field is what a label says of the value that goes with it.
type field struct {
	kind Kind
	// fits judges a value. It is stated if a colon, an equals sign or a column ties it to the label, and nothing follows it.
	fits func(value string, stated bool) bool
}

var (
	dateOrAmount = lazy.Regexp(`^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|[-+$]?\d+\.\d\d|\d{1,4}\.\d|\d{1,2}-\d{1,2})$`)
	notValues    = strings.Fields("required optional none null nil undefined true false unknown string text empty hidden invalid n/a yes not the your password username email")
)

func isNumber(value string, digits int) bool {
	return count(value, isDigit) >= digits && !dateOrAmount().MatchString(value)
}

func isWord(value string) bool {
	return count(value, isAlnum) >= 3 && isAlnum(value[0]) && !slices.Contains(notValues, strings.ToLower(value)) && !dateOrAmount().MatchString(value)
}

var (
	phoneField = field{Phone, func(value string, _ bool) bool {
		return isNumber(value, 7) && count(value, isDigit) <= 15 && count(value, isLetter) == 0
	}}
	idField      = field{ID, func(value string, _ bool) bool { return isNumber(value, 6) }}
	accountField = field{Account, func(value string, _ bool) bool {
		return isNumber(value, 5) || isNumber(value, 2) && len(value) >= 5 && count(value, isLetter) > 0
	}}
	nameField = field{Account, func(value string, stated bool) bool {
		return accountField.fits(value, stated) || stated && isWord(value)
	}}
	keyField = field{Key, func(value string, _ bool) bool { return len(value) >= 12 && looksRandom(value) }}
	// A password can be anything.
	passwordField = field{Key, func(value string, stated bool) bool {
		return len(value) >= 6 && isNumber(value, 1) || stated && len(value) >= 4 && isWord(value)
	}}
)

// builtinLabels are in lower case, with a space for "_" and "-". Words such as "number" may follow any of them.
var builtinLabels = slices.Concat(
	labelled(phoneField, "phone,telephone,tel,mobile,cell,fax,whatsapp,call,dial,电话,手机,座机,传真,热线,总机,联系方式,電話,手機"),
	labelled(idField, "ssn,social security,passport,national id,tax id,taxpayer id,id card,id number,national insurance,driver's license,driver license,driving licence,"+
		"身份证,证件,护照,社保,驾驶证,驾照,身份證,身分證,護照"),
	labelled(accountField, "account,acct,a/c,iban,routing,card,customer id,customer number,customer no,client id,member id,member number,membership,employee id,employee number,"+
		"staff id,student id,patient id,policy number,账户,帐户,卡号,工号,学号,会员号,客户号,客户编号,员工编号,保单号,qq,帳戶,卡號"),
	labelled(nameField, "username,user name,user id,userid,login name,login id,account name,用户名,登录名,账号,帐号,微信号,帳號"),
	labelled(field{Account, func(value string, _ bool) bool { return isWord(value) && count(value, isLetter) < len(value) }}, "signed in as,logged in as"),
	labelled(keyField, "api key,apikey,access key,accesskey,secret key,secretkey,private key,secret,token,密钥,秘钥,令牌,密鑰"),
	labelled(passwordField, "password,passwd,pwd,passcode,密码,口令,密碼"),
)

type label struct {
	text string
	field
}

func labelled(f field, list string) (labels []label) {
	for text := range strings.SplitSeq(list, ",") {
		labels = append(labels, label{text, f})
	}
	return labels
}

// searchable keeps every offset.
func searchable(text string) string {
	lowered := []byte(text)
	for i, c := range lowered {
		if isUpper(c) {
			lowered[i] += 'a' - 'A'
		} else if c == '_' || c == '-' {
			lowered[i] = ' '
		}
	}
	return string(lowered)
}

// labelIndex holds labels by their first two bytes, so that a text is read once whatever their number.
type labelIndex struct {
	starts [1 << 16]bool
	labels map[string][]label
}

func indexLabels(labels []label) *labelIndex {
	index := &labelIndex{labels: map[string][]label{}}
	for _, each := range labels {
		if len(each.text) >= 2 {
			index.starts[int(each.text[0])<<8|int(each.text[1])] = true
			index.labels[each.text[:2]] = append(index.labels[each.text[:2]], each)
		}
	}
	return index
}

// find finds the values that follow a label, or stand in a column under one.
func (index *labelIndex) find(text string, found func(Span)) {
	lowered := searchable(text)
	tables := tables{text: text}
	for at := 0; at+1 < len(text); at++ {
		inWord := isLetter(text[at]) && isLetter(byteAt(text, at-1)) && (isLower(text[at]) || isUpper(text[at-1]))
		if inWord || !index.starts[int(lowered[at])<<8|int(lowered[at+1])] {
			continue
		}
		for _, each := range index.labels[lowered[at:at+2]] {
			if !strings.HasPrefix(lowered[at:], each.text) {
				continue
			}
			end := skipSuffix(lowered, at+len(each.text))
			if isLetter(byteAt(text, end)) && isLetter(text[end-1]) {
				continue
			}
			heads := tables.column(end, each.field, found)
			if span, ok := valueAfter(text, end, each.field, heads); ok {
				found(span)
			}
		}
	}
	tables.flush(found)
}

func skipSuffix(lowered string, at int) int {
	word := at
	if byteAt(lowered, at) == ' ' {
		word++
	}
	for _, suffix := range []string{"number", "num", "no.", "no", "id", "号码", "编号", "号", "號碼", "號"} {
		if end := word + len(suffix); strings.HasPrefix(lowered[word:], suffix) && (!isLetter(suffix[len(suffix)-1]) || !isLetter(byteAt(lowered, end))) {
			return end
		}
	}
	return at
}

const (
	maxGap   = 24
	maxValue = 200
)

// valueAfter returns the value that follows a label. What follows the head of a column is only the next head.
func valueAfter(text string, at int, f field, heads bool) (Span, bool) {
	stated, broken, limit := false, false, min(at+maxGap, len(text))
gap:
	for at < limit {
		switch rest := text[at:]; {
		case among(":=|", rest[0]):
			at, stated = at+1, !broken && !heads
		case rest[0] == '\n':
			at, stated, broken = at+1, false, true
		case among(" \t\r*\"'`#\\", rest[0]):
			at++
		case strings.HasPrefix(rest, "is ") || strings.HasPrefix(rest, "is:"):
			at += len("is")
		case strings.HasPrefix(rest, "是") || strings.HasPrefix(rest, "为"):
			at, stated = at+len("是"), true
		default:
			break gap
		}
	}
	return valueAt(text, at, f, stated)
}

func valueAt(text string, from int, f field, stated bool) (Span, bool) {
	text = text[:min(from+maxValue, len(text))]
	inValue := func(c byte) bool { return isAlnum(c) || among("-_./+@", c) }
	if f.kind == Key {
		inValue = func(c byte) bool { return c > ' ' && c < 0x7f && !among("\"'`,;|<>()[]{}\\", c) }
	}
	to := skip(text, from, inValue)
	// A number goes on in groups.
	for f.kind != Key && isDigit(byteAt(text, to-1)) && count(text[from:to], isLetter) == 0 && byteAt(text, to) == ' ' {
		next := skip(text, to+1, inValue)
		if digits := strings.TrimRight(text[to+1:next], "."); len(digits) < 2 || count(digits, isDigit) < len(digits) {
			break
		}
		to = next
	}
	value := strings.TrimRight(text[from:to], ".*/-")
	// Such a value is code, an address, or the start of a sentence.
	if value == "" || among("([", byteAt(text, to)) && count(value, isDigit) == 0 || strings.HasPrefix(text[to:], "://") || strings.Contains(value, "://") {
		return Span{}, false
	}
	stated = stated && (byteAt(text, to) != ' ' || !isLower(byteAt(text, to+1)) || text[to-1] == '.')
	return Span{from, from + len(value), f.kind}, f.fits(value, stated)
}
