// Package config finds agentd's data folder and keeps its config.json.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"outrigger/agentd/atomicfile"
	"outrigger/shared/daemon"
)

const (
	format = 1
	// Workspace is the only part of the data folder that the file routes reach.
	Workspace = "workspace"
	UsualHome = "~/.outrigger"
)

// Config is config.json. A missing key takes its default.
type Config struct {
	Version int    `json:"version"`
	Port    int    `json:"port"`
	Workdir string `json:"workdir"`
	// AllowedPaths are the folders that may be used besides Workdir.
	AllowedPaths []string `json:"allowedPaths"`
	// PairCodeTTL is in seconds, CommandTimeout in milliseconds.
	PairCodeTTL     int    `json:"pairCodeTTL"`
	CommandTimeout  int    `json:"commandTimeout"`
	FileMaxSize     int64  `json:"fileMaxSize"`
	UpdateURL       string `json:"updateUrl"`
	UpdatePublicKey string `json:"updatePublicKey"`
}

// Folders returns every allowed folder, Workdir first.
func (c Config) Folders() []string {
	others := slices.DeleteFunc(slices.Clone(c.AllowedPaths), func(path string) bool { return path == c.Workdir })
	return append([]string{c.Workdir}, others...)
}

// Home returns the data folder: $OUTRIGGER_HOME, or ~/.outrigger.
func Home() (string, error) {
	if home := os.Getenv("OUTRIGGER_HOME"); home != "" {
		return filepath.Abs(home)
	}
	_, err := os.UserHomeDir()
	return ExpandHome(UsualHome), err
}

// ExpandHome replaces a leading "~" with the user's home.
func ExpandHome(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || path != "~" && !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path
	}
	return filepath.Join(home, path[1:])
}

// Store reads the file at each use, so a change made on the terminal holds at once.
type Store struct {
	// Home is the data folder.
	Home string

	mu   sync.Mutex
	last Config
}

// Open makes the data folder if need be, and checks its config.
func Open(home string) (*Store, error) {
	if err := os.MkdirAll(filepath.Join(home, Workspace), 0o700); err != nil {
		return nil, err
	}
	store := &Store{Home: home}
	return store, store.load()
}

func (s *Store) Path() string { return filepath.Join(s.Home, "config.json") }

func (s *Store) Default() Config {
	return Config{
		Version: format, Port: daemon.DefaultPort, Workdir: filepath.Join(s.Home, Workspace), AllowedPaths: []string{},
		PairCodeTTL: 120, CommandTimeout: 300_000, FileMaxSize: daemon.MaxFileBytes,
	}
}

// Get returns the config, or the last valid one while the file is broken.
func (s *Store) Get() Config {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.load()
	return s.last
}

// Check reports what is wrong with the file.
func (s *Store) Check() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.load()
}

// Change saves what edit makes of the config, if that is valid.
func (s *Store) Change(edit func(*Config) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.load(); err != nil {
		return err
	}
	next := s.last
	next.AllowedPaths = slices.Clone(next.AllowedPaths)
	if err := edit(&next); err != nil {
		return err
	}
	if err := next.check(); err != nil {
		return err
	}
	return atomicfile.WriteJSON(s.Path(), next)
}

func (s *Store) load() error {
	config := s.Default()
	if err := atomicfile.ReadJSON(s.Path(), format, &config); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	config.Workdir = filepath.Clean(ExpandHome(config.Workdir))
	for i, path := range config.AllowedPaths {
		config.AllowedPaths[i] = filepath.Clean(ExpandHome(path))
	}
	if err := config.check(); err != nil {
		return fmt.Errorf("%s: %w", s.Path(), err)
	}
	s.last = config
	return nil
}

func (c Config) check() error {
	for _, number := range []struct {
		key              string
		value, low, high int64
	}{
		{"port", int64(c.Port), 0, 65535},
		{"pairCodeTTL", int64(c.PairCodeTTL), 1, 600},
		{"commandTimeout", int64(c.CommandTimeout), 1, 86_400_000},
		{"fileMaxSize", c.FileMaxSize, 1, daemon.MaxFileBytes},
	} {
		if number.value < number.low || number.value > number.high {
			return fmt.Errorf("%s must be from %d to %d, not %d", number.key, number.low, number.high, number.value)
		}
	}
	for _, folder := range c.Folders() {
		if !filepath.IsAbs(folder) {
			return fmt.Errorf("workdir and allowedPaths must be full paths, and %q is not", folder)
		}
	}
	return c.checkRelease()
}
