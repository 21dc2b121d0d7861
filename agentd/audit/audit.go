// Package audit keeps the record of what agentd was asked to do: JSON Lines, one file a day.
package audit

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"
)

// Each line names its format under a key that no action uses for a detail.
const (
	formatKey = "logFormat"
	format    = 1
)

// Log appends to logs/<local date>.jsonl.
type Log struct {
	dir    string
	logger *slog.Logger
}

func Open(home string) *Log {
	dir := filepath.Join(home, "logs")
	return &Log{dir, slog.New(slog.NewJSONHandler(dailyFile(dir), &slog.HandlerOptions{ReplaceAttr: spell})).With(formatKey, format)}
}

type callerKey struct{}

// WithCaller names who the entries under ctx are about.
func WithCaller(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, callerKey{}, name)
}

// Info records an action. Details are pairs of key and value; text is cut short and rid of secrets.
func (l *Log) Info(ctx context.Context, category, action string, details ...any) {
	l.record(ctx, slog.LevelInfo, category, action, details)
}

// Warn records a refusal or a failure.
func (l *Log) Warn(ctx context.Context, category, action string, details ...any) {
	l.record(ctx, slog.LevelWarn, category, action, details)
}

func (l *Log) record(ctx context.Context, level slog.Level, category, action string, details []any) {
	head := []any{"category", category}
	if caller := ctx.Value(callerKey{}); caller != nil {
		head = append(head, "caller", caller)
	}
	l.logger.Log(ctx, level, action, append(head, details...)...)
}

func spell(_ []string, attr slog.Attr) slog.Attr {
	switch value := attr.Value.Any().(type) {
	case time.Time:
		if attr.Key == slog.TimeKey {
			return slog.String("timestamp", value.UTC().Format("2006-01-02T15:04:05.000Z"))
		}
	case slog.Level:
		return slog.String(attr.Key, map[slog.Level]string{slog.LevelInfo: "info", slog.LevelWarn: "warn"}[value])
	case string, error:
		if attr.Key == slog.MessageKey {
			attr.Key = "action"
		}
		return slog.String(attr.Key, redact(fmt.Sprint(value)))
	}
	return attr
}

// dailyFile is a folder of logs. It opens the day's file for each entry, so the terminal can append too.
type dailyFile string

func (dir dailyFile) Write(line []byte) (int, error) {
	if err := os.MkdirAll(string(dir), 0o700); err != nil {
		return 0, err
	}
	path := filepath.Join(string(dir), time.Now().Format(time.DateOnly)+extension)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.Write(line)
}
