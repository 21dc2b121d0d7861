package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// echoTime is how long a signal counts as the same one. Under npm's launcher, Ctrl-C comes from the terminal and from the launcher.
const echoTime = 500 * time.Millisecond

// untilSignal ends when the program is asked to. A second Ctrl-C ends the program at once.
func untilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup it stays ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(parent, signals...)
	stopSoon := func() { time.AfterFunc(echoTime, stop) }
	context.AfterFunc(ctx, stopSoon)
	return ctx, stopSoon
}
