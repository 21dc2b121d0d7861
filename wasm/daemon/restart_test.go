package daemon

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	api "outrigger/shared/daemon"
	"outrigger/shared/settings"
)

// updating is an agentd that takes 80 s to install a release, if there is one. Its old process answers for a second
// longer, and the new one after away.
type updating struct {
	release   string
	away      time.Duration
	installed time.Time
}

func (d *updating) RoundTrip(request *http.Request) (*http.Response, error) {
	var reply any = api.StatusReply{Protocol: api.Protocol, StartedAt: 1}
	switch since := time.Since(d.installed); {
	case request.URL.Path == api.Update.Path:
		time.Sleep(80 * time.Second)
		d.installed, reply = time.Now(), api.UpdateReply{Updated: d.release != "", Version: d.release}
	case d.installed.IsZero() || since < time.Second:
	case since < d.away:
		return nil, errors.New("refused")
	default:
		reply = api.StatusReply{Protocol: api.Protocol, StartedAt: 2}
	}
	recorder := httptest.NewRecorder()
	err := json.NewEncoder(recorder).Encode(reply)
	return recorder.Result(), errors.Join(err, request.Context().Err())
}

func TestAnUpdateEndsWhenTheNewProcessAnswers(t *testing.T) {
	for _, each := range []struct {
		agentd updating
		takes  time.Duration
		err    error
	}{
		{updating{}, 80 * time.Second, nil},
		{updating{release: "1.1.0", away: 5 * time.Second}, 85 * time.Second, nil},
		{updating{release: "1.1.0", away: time.Hour}, 110 * time.Second, problemNotBack},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, began := &Client{settings.Daemon{Address: "agentd.invalid"}, &http.Client{Transport: &each.agentd}}, time.Now()
			reply, err := client.Update(t.Context())
			if took := time.Since(began).Round(time.Second); !errors.Is(err, each.err) || reply.Version != each.agentd.release || took != each.takes {
				t.Errorf("%+v: got %+v and %v after %v", each.agentd, reply, err, took)
			}
		})
	}
}
