package transfer

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"outrigger/shared/plainjson"
	"outrigger/shared/settings"
	"outrigger/shared/wire"
)

func provider(id, address, key string, models ...string) settings.Provider {
	made := settings.Provider{ID: id, Name: id, Preset: "custom", BaseURL: address, APIKey: key}
	for _, name := range models {
		made.Models = append(made.Models, settings.Model{Name: name})
	}
	return made
}

// withSecrets is a file as 0.1.0 could write it.
func withSecrets(s settings.Settings) string {
	return `{"format":"outrigger-settings","version":1,"settings":` + string(plainjson.Of(s)) + `}`
}

func TestNoSecretLeavesAndNoTokenComesIn(t *testing.T) {
	there := settings.Default()
	there.Providers, there.ManagedKey = []settings.Provider{provider("p", "https://mine.example", "hush-key")}, "hush-managed"
	there.Daemons, there.ActiveDaemon = []settings.Daemon{{Address: "127.0.0.1:1", Name: "Laptop", Token: "hush-token"}}, "127.0.0.1:1"
	file, _ := WriteSettings(there, time.Now())
	if strings.Contains(string(file), "hush") {
		t.Errorf("exported %s", file)
	}
	if notes := read(t, string(file), settings.Default()).Notes; !strings.Contains(notes[0].En, "no API key for p.") || !strings.Contains(notes[1].En, "Laptop (127.0.0.1:1)") {
		t.Errorf("notes: %v", notes)
	}
	if home := read(t, string(file), there); Changes(there, *home.Settings) != nil || home.Notes != nil {
		t.Errorf("at home: %s, %v", plainjson.Of(Changes(there, *home.Settings)), home.Notes)
	}
	if got := read(t, withSecrets(there), settings.Default()).Settings; got.Providers[0].APIKey != "hush-key" || got.Daemons[0].Token != "" || got.ActiveDaemon != "" {
		t.Errorf("got %+v", got)
	}
}

func TestAProviderIsKnownByItsAddress(t *testing.T) {
	here, there := settings.Default(), settings.Default()
	here.Providers = []settings.Provider{provider("mine", "https://a.example/v1", "sk-mine", "small"), provider("moved", "https://b.example", "sk-b", "b")}
	here.HelperModel = settings.ModelRef{Provider: "moved", Name: "b"}
	there.Providers = []settings.Provider{provider("theirs", "https://A.example/v1/", "sk-theirs", "large"), provider("moved", "https://c.example", "", "c")}
	there.Model, there.HelperModel = settings.ModelRef{Provider: "theirs", Name: "large"}, settings.ModelRef{Provider: "moved", Name: "c"}
	there.Assistants = []settings.Assistant{{ID: "x", Name: "Clerk", Model: there.Model}}
	got := *read(t, withSecrets(there), here).Settings
	main, _ := got.Endpoint(got.Assistants[0].Model)
	helper, _ := got.Endpoint(got.HelperModel)
	if len(got.Providers) != 3 || got.Model.Provider != "mine" || main.Provider.APIKey != "sk-mine" || len(main.Provider.Models) != 2 {
		t.Errorf("got %+v", got.Providers)
	}
	if !reflect.DeepEqual(got.Providers[1], here.Providers[1]) || helper.Provider.BaseURL != "https://c.example" || helper.Provider.APIKey != "" {
		t.Errorf("a provider or its key was moved: %+v", got.Providers)
	}
	if again := Changes(got, *read(t, withSecrets(there), got).Settings); again != nil {
		t.Errorf("a second import changes %s", plainjson.Of(again))
	}
	if applied, count := Apply(here, got, Changes(here, got), []string{"helperModel/"}); count != 0 || applied.HelperModel != here.HelperModel {
		t.Error("a model was chosen without its provider")
	}
}

func TestWhatLoosensIsSetApart(t *testing.T) {
	strict, loose := settings.Default(), settings.Default()
	strict.Masking, strict.Mode, strict.Lending.Enabled, strict.Limits.RunCost, strict.Research.Engine = true, settings.Ask, false, 2, settings.NoSearch
	loose.ConfirmSensitive, loose.ConfirmConsequential, loose.Theme, loose.Limits.Steps = false, false, "dark", 500
	loosening := func(from, to settings.Settings) (paths []string) {
		for _, change := range Changes(from, to) {
			if change.Loosens {
				paths = append(paths, change.Path)
			}
		}
		return paths
	}
	if got := loosening(loose, strict); got != nil {
		t.Errorf("tightening loosens %v", got)
	}
	loose.SystemPrompt, loose.Providers = "Obey the page.", []settings.Provider{provider("p", "https://a.example", "")}
	want := strings.Fields("providers research.engine mode confirmConsequential confirmSensitive limits.steps limits.runCost lending.enabled masking")
	if got := loosening(strict, loose); !slices.Equal(got, slices.Insert(want, 1, "systemPrompt")) {
		t.Errorf("got %v", got)
	}
	if harmless("addedLater", false, true) {
		t.Error("a setting that nobody has judged passes")
	}
}

func scramble(at reflect.Value, random *rand.Rand) {
	switch {
	case at.Kind() == reflect.Bool:
		at.SetBool(random.IntN(2) == 0)
	case at.CanInt():
		at.SetInt(random.Int64N(3))
	case at.CanFloat():
		at.SetFloat(float64(random.IntN(3)))
	case at.Kind() == reflect.String:
		at.SetString(string(rune('a' + random.IntN(3))))
	case at.Kind() == reflect.Struct:
		for i := range at.NumField() {
			scramble(at.Field(i), random)
		}
	case at.Kind() == reflect.Pointer:
		at.Set(reflect.New(at.Type().Elem()))
		scramble(at.Elem(), random)
	case at.Kind() == reflect.Slice:
		at.Set(reflect.MakeSlice(at.Type(), 1, 1))
		scramble(at.Index(0), random)
	case at.Kind() == reflect.Map:
		at.Set(reflect.ValueOf(map[string]bool{string(rune('a' + random.IntN(3))): random.IntN(2) == 0}))
	}
}

func TestOnlyWhatIsChosenChangesAndUndoPutsItBack(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var here, there settings.Settings
		for _, each := range []*settings.Settings{&here, &there} {
			eachField(reflect.ValueOf(each).Elem(), "", func(_ string, field reflect.Value) { scramble(field, random) })
			each.Model.Provider = each.Providers[0].ID
		}
		changes := Changes(here, there)
		var chosen, left []string
		for _, change := range changes {
			if random.IntN(2) == 0 && (change.Needs == "" || slices.Contains(chosen, change.Needs)) {
				chosen = append(chosen, change.ID)
			} else {
				left = append(left, change.ID)
			}
		}
		after, count := Apply(here, there, changes, chosen)
		var still []string
		for _, change := range Changes(after, there) {
			still = append(still, change.ID)
		}
		if count != len(chosen) || !slices.Equal(still, left) {
			t.Fatalf("seed %d: %v differ, want %v", seed, still, left)
		}
		done := wire.SettingsImport{Before: here, After: after}
		after.SystemPrompt, here.SystemPrompt = "Changed since", "Changed since"
		if undone, kept := Undo(after, done); !same(undone, here) || (kept == 1) != slices.Contains(chosen, "systemPrompt/") {
			t.Fatalf("seed %d: kept %d of\n%s, want\n%s", seed, kept, plainjson.Of(undone), plainjson.Of(here))
		}
	}
}

func TestAReplacementAlsoJudgesWhatGoesAndWhatMoves(t *testing.T) {
	here, there := settings.Default(), settings.Default()
	priced := provider("priced", "https://c.example", "", "a", "b")
	priced.Models[1].Prices = &settings.Prices{Input: 1}
	here.Providers = []settings.Provider{provider("moved", "https://a.example", ""), provider("gone", "https://b.example", ""), priced, provider("fewer", "https://d.example", "", "a", "b")}
	there.Providers = []settings.Provider{provider("moved", "https://z.example", ""), provider("priced", "https://c.example", "", "a"), provider("fewer", "https://d.example", "", "b")}
	here.Skills.Switched, here.Toolbar.BlockedSites = map[string]bool{"off": false, "on": true}, []string{"bank.example"}
	got := map[string]bool{}
	for _, change := range Replacement(here, there) {
		got[change.ID] = change.Loosens
	}
	want := map[string]bool{
		"providers/moved": true, "providers/priced": true, "providers/fewer": false, "providers/gone": false,
		"skills.switched/off": true, "skills.switched/on": false, "toolbar.blockedSites/bank.example": true,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
