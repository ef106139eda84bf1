package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

var errInterrupted = errors.New("interrupted")

// grace is how long cancelled work has to return. Some, such as parsing a mesh, never looks.
const grace = 200 * time.Millisecond

// writing is held while a file is being replaced.
var writing sync.Mutex

// interruptible returns a context that Ctrl-C cancels. A second Ctrl-C kills the process.
func interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(grace)
		writing.Lock()
		complain(os.Stderr, errInterrupted)
		os.Exit(statusFailed)
	})
	return ctx
}

// uninterrupted lets write finish in spite of Ctrl-C, so that it leaves no temporary file behind.
func uninterrupted(write func() error) error {
	writing.Lock()
	defer writing.Unlock()
	return write()
}
