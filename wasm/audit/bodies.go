package audit

import (
	"bytes"
	"slices"
	"time"

	"outrigger/shared/i18n"
	"outrigger/shared/wire"
	"outrigger/wasm/store"
)

// A request starts with the bytes of the one before, so a body is stored as how much of that it keeps, and the rest.

const (
	bodyPrefix = "sent/"
	// maxSeries is how many last bodies are held in memory.
	maxSeries = 8
	// chainTime bounds a chain of bodies, all of which go when its first does.
	chainTime = time.Hour
)

var problemGone = &i18n.Problem{Code: "not_kept", Message: i18n.T(
	"This request is no longer kept. Requests are kept in this browser for %d days, or until their chat is deleted for good.",
	"此请求已不再保留。请求在本浏览器中保留 %d 天，或保留到其对话被彻底删除为止。").With(wire.SentDays)}

// bodyHead is a record's first line.
type bodyHead struct {
	Format int    `json:"format"`
	Sent   string `json:"sent"`
	Base   string `json:"base,omitempty"`
	Keeps  int    `json:"keeps,omitempty"`
}

type lastBody struct {
	series, sent string
	body         []byte
	chainBegan   time.Time
}

func commonPrefix(a, b []byte) (size int) {
	for _, step := range []int{4096, 1} {
		for size+step <= min(len(a), len(b)) && bytes.Equal(a[size:size+step], b[size:size+step]) {
			size += step
		}
	}
	return size
}

func (t *Trail) bodyRecord(now time.Time, sent, series string, body []byte) store.Record {
	head, next := bodyHead{Format: format, Sent: sent}, lastBody{series, sent, body, now}
	if at := slices.IndexFunc(t.latest, func(last lastBody) bool { return last.series == series }); at >= 0 {
		last := t.latest[at]
		if keeps := commonPrefix(last.body, body); keeps > len(last.body)/2 && now.Sub(last.chainBegan) < chainTime {
			head.Base, head.Keeps, next.chainBegan = last.sent, keeps, last.chainBegan
		}
		t.latest = slices.Delete(t.latest, at, at+1)
	}
	t.latest = slices.Insert(t.latest[:min(len(t.latest), maxSeries-1)], 0, next)
	record := store.JSON(bodyPrefix+sent, head)
	record.Value = slices.Concat(record.Value, []byte("\n"), body[head.Keeps:])
	return record
}

func splitBody(value []byte) (head bodyHead, rest []byte, err error) {
	line, rest, _ := bytes.Cut(value, []byte("\n"))
	err = store.Decode(line, format, &head)
	return head, rest, err
}

// Body returns the bytes that were sent.
func (t *Trail) Body(sent string) ([]byte, error) {
	values, err := t.Store.Read(bodyPrefix+sent, bodyPrefix+sent)
	if err != nil {
		return nil, err
	} else if len(values) == 0 {
		return nil, problemGone
	}
	head, rest, err := splitBody(values[0])
	if err != nil || head.Base == "" {
		return slices.Clone(rest), err
	}
	base, err := t.Body(head.Base)
	if err != nil {
		return nil, err
	}
	return append(base[:head.Keeps], rest...), nil
}
