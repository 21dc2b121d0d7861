package llm

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"outrigger/shared/settings"
	"outrigger/wasm/http"
)

const (
	// defaultWindow is low: too small a guess only compacts early.
	defaultWindow = 32_768
	// studyTimeout is short, as a run is waiting and can do without the answer.
	studyTimeout = 5 * time.Second
)

// How long a server's report holds.
const (
	holdsLong = time.Hour
	// holdsWhileLoaded is for a window that the user can change by loading the model again.
	holdsWhileLoaded = time.Minute
	// holdsBriefly is for a server that is not running yet, or has not loaded the model.
	holdsBriefly = 2 * time.Second
)

// Window is the model's context window in tokens: the user's figure, or else what is known of it.
func Window(endpoint settings.Endpoint) int {
	return cmp.Or(endpoint.Model.ContextWindow, endpoint.Traits.Window, defaultWindow)
}

// SeesImages reports whether the model takes images: the user's word, or else what is known of it.
func SeesImages(endpoint settings.Endpoint) bool {
	return *cmp.Or(endpoint.Model.Vision, endpoint.Traits.Vision, new(false))
}

// PricesOf returns the user's prices, or else those that are known, or nil.
func PricesOf(endpoint settings.Endpoint) *settings.Prices {
	return cmp.Or(endpoint.Model.Prices, endpoint.Traits.Prices)
}

// MaxOutput is a Request's, given the room that the budget reserves for a reply and all that the largest request leaves.
// Only Messages gets the latter: it must name a limit, and is not charged in advance for it.
func MaxOutput(endpoint settings.Endpoint, reserved, left int) int {
	limit := endpoint.Traits.MaxOutput
	if to, err := resolve(endpoint.Provider); limit > 0 && err == nil && to.api == settings.Messages {
		return min(limit, left)
	}
	return min(cmp.Or(limit, reserved), reserved)
}

// Directory knows the traits of models, from their servers and from the data set that ships with the extension.
// A nil one knows nothing.
type Directory struct {
	http    *http.Client
	dataSet func() dataSet
	// listed maps a modelKey to the data set's entry, and reports to its server's report.
	listed, reports sync.Map
}

type modelKey struct{ address, name string }

func keyOf(endpoint settings.Endpoint) modelKey {
	return modelKey{endpoint.Provider.BaseURL, endpoint.Model.Name}
}

type report struct {
	traits settings.Traits
	until  time.Time
}

// NewDirectory reads the data set on first use.
func NewDirectory(client *http.Client, readDataSet func() ([]byte, error)) *Directory {
	return &Directory{http: client, dataSet: sync.OnceValue(func() dataSet { return loadDataSet(readDataSet) })}
}

func (d *Directory) entry(endpoint settings.Endpoint) entry {
	known, ok := d.listed.Load(keyOf(endpoint))
	if !ok {
		known = d.dataSet().find(hostOf(endpoint.Provider), endpoint.Model.Name)
		d.listed.Store(keyOf(endpoint), known)
	}
	return known.(entry)
}

func (d *Directory) lastReport(endpoint settings.Endpoint) report {
	stored, _ := d.reports.Load(keyOf(endpoint))
	last, _ := stored.(report)
	return last
}

// Describe fills in the endpoint's Traits from what is known so far. It asks no server.
func (d *Directory) Describe(endpoint settings.Endpoint) settings.Endpoint {
	if d == nil {
		return endpoint
	}
	traits, listed := d.lastReport(endpoint).traits, d.entry(endpoint).traits
	traits.Window, traits.MaxOutput = cmp.Or(traits.Window, listed.Window), cmp.Or(traits.MaxOutput, listed.MaxOutput)
	traits.Vision, traits.Prices = cmp.Or(traits.Vision, listed.Vision), cmp.Or(traits.Prices, listed.Prices)
	endpoint.Traits = traits
	return endpoint
}

// Due reports whether Study would learn anything that is needed.
func (d *Directory) Due(endpoint settings.Endpoint) bool {
	if d == nil || time.Now().Before(d.lastReport(endpoint).until) {
		return false
	}
	to, err := resolve(endpoint.Provider)
	switch model := endpoint.Model; {
	// Azure and a gateway list names only.
	case err != nil || to.azure || to.gateway:
		return false
	case to.ollama:
		return true
	case model.ContextWindow > 0 && model.Vision != nil:
		return false
	}
	// A list can be a megabyte, and would delay the first answer. Anthropic's is short, and newer than any data set.
	return !d.entry(endpoint).exact || to.api == settings.Messages
}

// Study asks the model's server about it, and returns the endpoint described. A failure is left for a request to explain.
func (d *Directory) Study(ctx context.Context, endpoint settings.Endpoint) settings.Endpoint {
	to, err := resolve(endpoint.Provider)
	if d == nil || err != nil {
		return endpoint
	}
	bounded, cancel := context.WithTimeout(ctx, studyTimeout)
	defer cancel()
	last, began := d.lastReport(endpoint).traits, time.Now()
	traits, holds, err := inquiry{d.http, to}.about(bounded, endpoint.Model.Name)
	switch refusal, refused := errors.AsType[*serverError](err); {
	case err == nil && traits.Ollama != nil && last.Ollama != nil:
		// Ollama loads the model again for each new size, so one that has worked is kept.
		traits.Window = max(traits.Window, last.Window)
	case err == nil:
	case !to.ollama && (errors.Is(err, errForeign) || refused && refusal.status == http.StatusNotFound):
		traits, holds = last, holdsLong
	default:
		// The longer that a failure took, the later the next try.
		traits, holds = last, max(holdsBriefly, 20*time.Since(began))
	}
	if ctx.Err() == nil {
		d.reports.Store(keyOf(endpoint), report{traits, time.Now().Add(holds)})
	}
	return d.Describe(endpoint)
}

// Current returns the endpoint described, after a Study if one is due.
func (d *Directory) Current(ctx context.Context, endpoint settings.Endpoint) settings.Endpoint {
	if d.Due(endpoint) {
		return d.Study(ctx, endpoint)
	}
	return d.Describe(endpoint)
}

// Doubt makes a Study due, as after a refusal that shows the window to be smaller than was thought.
func (d *Directory) Doubt(endpoint settings.Endpoint) {
	if d != nil {
		d.reports.Store(keyOf(endpoint), report{traits: d.lastReport(endpoint).traits})
	}
}
