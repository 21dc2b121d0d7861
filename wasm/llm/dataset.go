package llm

import (
	"cmp"
	"log"
	"slices"
	"strconv"
	"strings"

	"outrigger/shared/lazy"
	"outrigger/shared/settings"
)

// The columns of the data set, which scripts/lib/model-data.ts writes.
const (
	columnHost = iota
	columnName
	columnMaker
	columnWindow
	columnMaxOutput
	columnVision
	columnInput
	columnCached
	columnCacheWrite
	columnOutput
	columns
)

// dataSet has a row for each model at each provider.
type dataSet []row

type row []string

// entry is what the data set has on a model. It is exact if it is of that name at that provider.
type entry struct {
	traits settings.Traits
	exact  bool
}

func loadDataSet(read func() ([]byte, error)) (rows dataSet) {
	text, err := read()
	if err != nil {
		log.Println("the data set of models could not be read:", err)
	}
	for line := range strings.Lines(string(text)) {
		if cells := strings.Split(strings.TrimSpace(line), "\t"); len(cells) == columns {
			rows = append(rows, cells)
		}
	}
	return rows
}

func hostOf(provider settings.Provider) string {
	if base, ok := parseAddress(provider.BaseURL); ok {
		return base.Hostname()
	}
	return ""
}

func (r row) number(column int) float64 {
	value, _ := strconv.ParseFloat(r[column], 64) // the build wrote it
	return value
}

func (r row) traits() settings.Traits {
	return settings.Traits{Window: int(r.number(columnWindow)), MaxOutput: int(r.number(columnMaxOutput)), Vision: new(r[columnVision] == "1")}
}

// knownPrices is nil for a model that is free, or whose price varies. A cache price of 0 means that there is none.
func knownPrices(input, cached, cacheWrite, output float64) *settings.Prices {
	if input <= 0 || output <= 0 {
		return nil
	}
	return &settings.Prices{Input: input, Cached: new(cmp.Or(cached, input)), CacheWrite: new(cmp.Or(cacheWrite, input)), Output: output}
}

// bare is a model's name without its publisher, and with one kind of separator, as "qwen3:8b" is "qwen/qwen3-8b".
func bare(name string) string {
	return strings.ReplaceAll(strings.TrimSuffix(name[strings.LastIndexByte(name, '/')+1:], ":latest"), ":", "-")
}

// find prefers the provider's own row, then the same model's elsewhere, then its relatives'. Only the first has prices.
func (d dataSet) find(host, name string) entry {
	name = strings.ToLower(strings.TrimSpace(name))
	if i := slices.IndexFunc(d, func(r row) bool { return r[columnHost] == host && r[columnName] == name }); i >= 0 {
		r, traits := d[i], d[i].traits()
		traits.Prices = knownPrices(r.number(columnInput), r.number(columnCached), r.number(columnCacheWrite), r.number(columnOutput))
		return entry{traits, true}
	}
	name = bare(name)
	if i := slices.IndexFunc(d, func(r row) bool { return bare(r[columnName]) == name }); i >= 0 {
		return entry{traits: d[i].traits()}
	}
	traits := typical(d.relatives(name))
	if stated := statedWindow().FindStringSubmatch(name); stated != nil {
		thousands, _ := strconv.Atoi(stated[1])
		traits.Window = thousands * 1000
	}
	if statesImages(name) {
		traits.Vision = new(true)
	}
	return entry{traits: traits}
}

var (
	statedWindow = lazy.Regexp(`[-_]([1-9]\d{0,3})k\b`)
	statesImages = words(`vision|llava|omni|vl\b|\dv\b`)
)

// relatives returns the makers' models whose names start with the most of the same words, for one that is newer than the data set.
func (d dataSet) relatives(name string) (nearest []row) {
	split := func(name string) []string {
		return strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '.' || r == '_' })
	}
	wanted, most := split(name), 1
	for _, r := range d {
		if r[columnMaker] != "1" || len(wanted) == 0 || !strings.Contains(r[columnName], wanted[0]) {
			continue
		}
		shared, has := 0, split(r[columnName])
		for shared < min(len(wanted), len(has)) && wanted[shared] == has[shared] {
			shared++
		}
		if shared > most {
			nearest, most = nil, shared
		}
		if shared == most {
			nearest = append(nearest, r)
		}
	}
	return nearest
}

// typical has the lower median of each figure.
func typical(rows []row) settings.Traits {
	if len(rows) == 0 {
		return settings.Traits{}
	}
	sorted := func(column int) []float64 {
		values := make([]float64, len(rows))
		for i, r := range rows {
			values[i] = r.number(column)
		}
		slices.Sort(values)
		return values
	}
	middle := (len(rows) - 1) / 2
	return settings.Traits{Window: int(sorted(columnWindow)[middle]), MaxOutput: int(sorted(columnMaxOutput)[middle]), Vision: new(sorted(columnVision)[middle] == 1)}
}
