package config

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"testing"

	"outrigger/shared/settings"
	"outrigger/shared/wire"
	"outrigger/wasm/store"
	"outrigger/wasm/store/storetest"
)

// failing is a storage some of whose parts are out of order.
type failing struct {
	storetest.Memory
	seal, unseal, commit error
}

func (f *failing) Seal(plain []byte) ([]byte, error) {
	sealed, _ := f.Memory.Seal(plain)
	return sealed, f.seal
}

func (f *failing) Unseal(sealed []byte) ([]byte, error) {
	if f.unseal != nil {
		return nil, f.unseal
	}
	return f.Memory.Unseal(sealed)
}

func (f *failing) Commit(records ...store.Record) error {
	if f.commit != nil {
		return f.commit
	}
	return f.Memory.Commit(records...)
}

func (f *failing) holdsASecret() bool {
	values, _ := f.Read("", "\uffff")
	return bytes.Contains(bytes.Join(values, nil), []byte("hush"))
}

var (
	errBroken = errors.New("broken")
	shop      = wire.SignInDraft{Info: wire.SignInInfo{ID: "1", Name: "shop", Site: "shop.example"}, Password: "hush-password"}
)

// inTheClear returns a storage that holds settings as 0.1.0 wrote them.
func inTheClear() (*failing, settings.Settings) {
	old, f := settings.Default(), &failing{}
	old.Providers = []settings.Provider{
		{ID: "a", API: settings.ChatCompletions, BaseURL: "https://a.example", APIKey: "hush-a"},
		{ID: "local", API: settings.ChatCompletions, BaseURL: "http://localhost:11434"},
	}
	old.Daemons, old.ManagedKey = []settings.Daemon{{Address: "127.0.0.1:1", Token: "hush-token"}}, "hush-managed"
	_ = f.Commit(store.JSON(settingsKey, old))
	return f, old
}

func TestKeysInTheClearAreSealedAndNoFailureOnTheWayLosesOne(t *testing.T) {
	f, old := inTheClear()
	for _, step := range []struct{ seal, commit error }{{seal: errBroken}, {commit: errBroken}, {}, {}} {
		f.seal, f.commit = step.seal, step.commit
		if got := load(t, f).Settings(); !reflect.DeepEqual(got, old) {
			t.Fatalf("with %+v the settings are %+v", step, got)
		}
		if failed := step.seal != nil || step.commit != nil; f.holdsASecret() != failed {
			t.Fatalf("with %+v a key is in the clear: %v", step, !failed)
		}
	}
}

func TestASecretThatCannotBeSealedIsNotSaved(t *testing.T) {
	f := &failing{seal: errBroken}
	c := load(t, f)
	if err := c.SaveSignIn(shop); err == nil || len(c.SignIns()) > 0 || f.holdsASecret() {
		t.Errorf("saving gives %v, and leaves %v", err, c.SignIns())
	}
}

func TestRemovingTheLastSecretRemovesTheRecord(t *testing.T) {
	f := &failing{}
	if err := errors.Join(load(t, f).SaveSignIn(shop), load(t, f).DeleteSignIn("1")); err != nil {
		t.Fatal(err)
	}
	if left, _ := f.Read(secretsKey, secretsKey); len(left) > 0 {
		t.Errorf("%s is left", left)
	}
}

func TestAKeyIsNotGivenToAnAddressThatWasChangedInTheStore(t *testing.T) {
	f, _ := inTheClear()
	load(t, f)
	stored, _ := f.Read(settingsKey, settingsKey)
	_ = f.Commit(store.Record{Key: settingsKey, Value: bytes.ReplaceAll(stored[0], []byte("a.example"), []byte("b.example"))})
	if got := load(t, f).Settings().Providers[0]; got.APIKey != "" {
		t.Errorf("%s has the key", got.BaseURL)
	}
}

func TestSecretsThatDoNotOpenAreNamedAndKeptUntilThereAreNewOnes(t *testing.T) {
	f, _ := inTheClear()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	setKey := func(s *settings.Settings) {
		s.Providers = slices.Clone(s.Providers)
		s.Providers[0].APIKey = "hush-new"
	}
	must(load(t, f).SaveSignIn(shop))

	f.unseal = errBroken
	c := load(t, f)
	if lost := c.Settings().Lost; lost == nil || !slices.Equal(lost.Providers, []string{"a", settings.ManagedProvider}) {
		t.Fatalf("lost is %+v", lost)
	}
	must(c.Change(func(s *settings.Settings) { s.Theme = "dark" }))
	// The failure passes before the user enters a key again.
	f.unseal = nil
	must(c.Change(setKey))
	for _, c := range []*Config{c, load(t, f)} {
		if got := c.Settings(); got.Lost != nil || got.Theme != "dark" || got.Providers[0].APIKey != "hush-new" || got.ManagedKey != "hush-managed" || len(c.SignIns()) != 1 {
			t.Fatalf("the settings are %+v, with %d sign-ins", got, len(c.SignIns()))
		}
	}

	f.unseal = errBroken
	c = load(t, f)
	must(c.Change(setKey))
	f.unseal = nil
	if got := load(t, f).Settings(); c.Settings().Lost != nil || got.Providers[0].APIKey != "hush-new" || f.holdsASecret() {
		t.Fatalf("the settings are %+v", got)
	}
}

func TestSecretsFromANewerBuildAreRefused(t *testing.T) {
	f := &failing{}
	_ = f.Commit(store.JSON(secretsKey, sealedRecord{Version: secretsVersion + 1}))
	if _, err := Load(f); !errors.Is(err, store.ErrNewer) {
		t.Errorf("loading gives %v", err)
	}
}
