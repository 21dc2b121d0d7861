package library

import (
	"context"
	"fmt"
	"strings"
	"time"

	"outrigger/gateway/api"
	"outrigger/gateway/requests"
	"outrigger/shared/gateway"
	"outrigger/shared/knowledge"
)

const workTime = 30 * time.Minute

type routes struct {
	*Library
	tracker *requests.Tracker
}

// Mount opens the library to users, as far as their groups go.
func (l *Library) Mount(router api.Router, tracker *requests.Tracker) {
	r := routes{l, tracker}
	router.Route("GET", gateway.ListPath, r.list)
	router.Route("POST", gateway.SearchPath, r.search)
	router.Route("POST", gateway.PutPath, r.put)
	router.Route("POST", gateway.DeletePath, r.delete)
}

func (r routes) list(call api.Call) error {
	open, err := r.OpenTo(call.R.Context(), call.Groups)
	if err != nil {
		return err
	}
	listed := make([]knowledge.Collection, len(open))
	for i, c := range open {
		listed[i] = knowledge.Collection{ID: c.PublicID(), Name: c.Name, ReadOnly: !c.WritableBy(call.Groups)}
		if listed[i].Documents, err = r.Entries(call.R.Context(), c); err != nil {
			return err
		}
	}
	return call.Reply(listed)
}

// audited does work under the rate limit, with a record that is committed first. Work returns its reply and a summary of it.
func (r routes) audited(call api.Call, kind string, body []byte, input string, work func(context.Context) (any, string, error)) error {
	request, err := call.Describe(kind, body)
	if err != nil {
		return err
	}
	request.Model, request.Input = r.Embedder.Name(), input
	ctx, entry, err := r.tracker.Admit(call.R.Context(), request)
	if err != nil {
		return err
	}
	finish := api.Track(r.tracker, entry)
	ctx, cancel := context.WithTimeout(ctx, workTime)
	defer cancel()
	reply, output, err := work(ctx)
	if err != nil {
		_ = finish(requests.Result{Outcome: requests.Failed, Output: err.Error()}) // logged
		return err
	}
	_ = finish(requests.Result{Outcome: requests.Answered, Output: output})
	return call.Reply(reply)
}

func (r routes) search(call api.Call) error {
	var query knowledge.Query
	body, err := call.Body(&query)
	if err != nil {
		return err
	}
	return r.audited(call, "search", body, query.Text, func(ctx context.Context) (any, string, error) {
		open, err := r.OpenTo(ctx, call.Groups, query.Collections...)
		if err != nil {
			return nil, "", err
		}
		hits, err := r.Search(ctx, open, query)
		names := make([]string, len(hits))
		for i, hit := range hits {
			names[i] = hit.Name
		}
		return hits, strings.Join(names, "; "), err
	})
}

func (r routes) writable(ctx context.Context, call api.Call, id string) (Collection, error) {
	open, err := r.OpenTo(ctx, call.Groups, id)
	if err != nil {
		return Collection{}, err
	}
	if !open[0].WritableBy(call.Groups) {
		return Collection{}, gateway.Fail(gateway.CodeForbidden,
			"Your groups may read “%s” but not change it. Ask your administrator for access.", "你所在的组只能查阅“%s”，不能修改。请向管理员申请权限。", open[0].Name)
	}
	return open[0], nil
}

func (r routes) put(call api.Call) error {
	var put gateway.Put
	body, err := call.Body(&put)
	if err != nil {
		return err
	}
	return r.audited(call, "load", body, put.Document.Name+": "+put.Document.Text, func(ctx context.Context) (any, string, error) {
		c, err := r.writable(ctx, call, put.Collection)
		if err != nil {
			return nil, "", err
		}
		chunks, clash, err := r.Library.put(ctx, c, put.Document, put.Keep)
		if err == nil && clash == nil {
			err = r.Index(ctx, c)
		}
		return gateway.PutReply{Clash: clash}, fmt.Sprintf("chunks added to %s: %d", c.Name, chunks), err
	})
}

func (r routes) delete(call api.Call) error {
	var target gateway.Delete
	body, err := call.Body(&target)
	if err != nil {
		return err
	}
	return r.audited(call, "delete", body, "document "+target.Document, func(ctx context.Context) (any, string, error) {
		c, err := r.writable(ctx, call, target.Collection)
		if err != nil {
			return nil, "", err
		}
		name, err := r.Delete(ctx, c, target.Document)
		return struct{}{}, name + " left " + c.Name, err
	})
}
