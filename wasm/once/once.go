// Package once keeps the keys that each workflow has submitted. They are apart from any chat, and outlast it.
package once

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"outrigger/shared/wire"
	"outrigger/wasm/store"
)

const format = 1

// Ledger is safe for runs that go on at once.
type Ledger struct {
	Store store.Store
	mu    sync.Mutex
}

// Owner is one pass of one run.
type Owner struct {
	Chat string `json:"chat"`
	Job  string `json:"job"`
	Pass int    `json:"pass"`
}

// Claim is a key that was submitted, or may have been.
type Claim struct {
	Format int `json:"format"`
	wire.DoneKey
	Owner Owner `json:"owner"`
	// Earlier is the claim that the user had this one override. It stands again if this one is released.
	Earlier *Claim `json:"earlier,omitempty"`
}

// Fold gives keys that count as the same one spelling.
func Fold(key string) string { return strings.ToLower(strings.ToUpper(strings.TrimSpace(key))) }

func hashed(text string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text))) }

// home goes by the workflow's file, which an edit or a new name leaves as it is. agentd's address may change.
func home(flow wire.WorkflowRef) string {
	return "once/" + hashed(fmt.Sprint(flow.Daemon != "", "/", flow.File))
}

func place(flow wire.WorkflowRef, key string) string { return home(flow) + "/" + hashed(Fold(key)) }

// change stores what decide makes of a key's claim, which is nil if there is none.
func (l *Ledger) change(flow wire.WorkflowRef, key string, decide func(held *Claim) *Claim) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	var held *Claim
	if err := store.Load(l.Store, place(flow, key), format, &held); err != nil {
		return err
	}
	switch next := decide(held); next {
	case held:
		return nil
	case nil:
		return l.commit(store.Record{Key: place(flow, key)})
	default:
		return l.commit(store.JSON(place(flow, key), next))
	}
}

func (l *Ledger) commit(records ...store.Record) error {
	if err := l.Store.Commit(records...); err != nil {
		return store.Unwritable(err)
	}
	return nil
}

// Claim takes a key durably, or returns the claim that is in the way. Those of other jobs made up to againUpTo are not.
func (l *Ledger) Claim(flow wire.WorkflowRef, key string, by Owner, againUpTo int64) (inTheWay *Claim, err error) {
	err = l.change(flow, key, func(held *Claim) *Claim {
		switch {
		case held == nil:
		case held.Owner == by && !held.Confirmed:
			return held
		case held.At > againUpTo || held.Owner.Job == by.Job:
			inTheWay = held
			return held
		default:
			held.Earlier = nil
		}
		// The new claim is later than the user's word, however coarse the clock.
		return &Claim{Format: format, DoneKey: wire.DoneKey{Key: key, At: max(time.Now().UnixMilli(), againUpTo+1)}, Owner: by, Earlier: held}
	})
	return inTheWay, err
}

// Confirm notes that the owner's pass succeeded.
func (l *Ledger) Confirm(flow wire.WorkflowRef, key string, by Owner) error {
	return l.change(flow, key, func(held *Claim) *Claim {
		if held == nil || held.Owner != by || held.Confirmed {
			return held
		}
		confirmed := *held
		confirmed.Confirmed, confirmed.Earlier = true, nil
		return &confirmed
	})
}

// Release gives up the owner's claim, as its pass changed nothing.
func (l *Ledger) Release(flow wire.WorkflowRef, key string, by Owner) error {
	return l.change(flow, key, func(held *Claim) *Claim {
		if held == nil || held.Owner != by || held.Confirmed {
			return held
		}
		return held.Earlier
	})
}

// List has the newest first.
func (l *Ledger) List(flow wire.WorkflowRef) ([]wire.DoneKey, error) {
	keys, err := store.List[wire.DoneKey](l.Store, home(flow)+"/")
	slices.SortFunc(keys, func(a, b wire.DoneKey) int { return cmp.Or(cmp.Compare(b.At, a.At), cmp.Compare(a.Key, b.Key)) })
	return keys, err
}

// Find returns the newest keys that hold some text.
func (l *Ledger) Find(query wire.KeyQuery) (wire.DoneKeys, error) {
	keys, err := l.List(query.Workflow)
	all := len(keys)
	keys = slices.DeleteFunc(keys, func(done wire.DoneKey) bool { return !strings.Contains(Fold(done.Key), Fold(query.Text)) })
	return wire.DoneKeys{Total: len(keys), List: keys[:min(len(keys), wire.MaxListedKeys)], All: all}, err
}

// Forget lets keys be submitted again.
func (l *Ledger) Forget(asked wire.ForgetKeys) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	keys := []wire.DoneKey{{Key: asked.Key}}
	if asked.All {
		var err error
		if keys, err = l.List(asked.Workflow); err != nil {
			return err
		}
	}
	records := make([]store.Record, len(keys))
	for i, done := range keys {
		records[i].Key = place(asked.Workflow, done.Key)
	}
	return l.commit(records...)
}

// Clear forgets every workflow's keys, and the templates that the user picked.
func (l *Ledger) Clear() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.commit(store.Without("once/"))
}

type choice struct {
	Format   int    `json:"format"`
	Template string `json:"template"`
}

// Chosen is the key's template that the user picked for a workflow whose file names none.
func (l *Ledger) Chosen(flow wire.WorkflowRef) (string, error) {
	var chosen choice
	err := store.Load(l.Store, home(flow), format, &chosen)
	return chosen.Template, err
}

// Choose sets what Chosen returns.
func (l *Ledger) Choose(flow wire.WorkflowRef, template string) error {
	return l.commit(store.JSON(home(flow), choice{format, template}))
}

// Copy gives a workflow's keys to its copy.
func (l *Ledger) Copy(from, to wire.WorkflowRef) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	claims, listing := store.List[Claim](l.Store, home(from)+"/")
	template, choosing := l.Chosen(from)
	if err := cmp.Or(listing, choosing); err != nil || len(claims) == 0 && template == "" {
		return err
	}
	records := []store.Record{store.JSON(home(to), choice{format, template})}
	for _, claim := range claims {
		records = append(records, store.JSON(place(to, claim.Key), claim))
	}
	return l.commit(records...)
}
