package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/bvhcheck/bvhcheck/internal/plain"
)

const (
	// progressDelay keeps quick work silent.
	progressDelay = 300 * time.Millisecond
	progressFrame = 100 * time.Millisecond
)

// progress shows on a terminal what long work is doing. A nil progress shows nothing.
type progress struct {
	mutex sync.Mutex
	stage string
	done  float64

	stopping, stopped chan struct{}
}

// startProgress returns nil unless standard error is a terminal. Stop it before printing.
func startProgress(cmd *cobra.Command, stage string) *progress {
	file, ok := cmd.ErrOrStderr().(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	p := newProgress(file, stage)
	context.AfterFunc(cmd.Context(), p.stop) // the work may not return in time to wipe the line
	return p
}

func newProgress(w io.Writer, stage string) *progress {
	p := &progress{stage: stage, stopping: make(chan struct{}), stopped: make(chan struct{})}
	go p.draw(w)
	return p
}

// update tells how much of a stage is done, from 0 to 1. Zero serves where that is not known.
func (p *progress) update(stage string, done float64) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stage, p.done = stage, done
}

// callback is for [check.Options]. It is nil when nothing is shown, which spares the checker the work.
func (p *progress) callback() func(stage string, done float64) {
	if p == nil {
		return nil
	}
	return p.update
}

// stop wipes the line. It may be called again.
func (p *progress) stop() {
	if p == nil {
		return
	}
	select {
	case p.stopping <- struct{}{}:
		<-p.stopped
	case <-p.stopped:
	}
}

func (p *progress) draw(w io.Writer) {
	defer close(p.stopped)
	var bar *progressbar.ProgressBar
	for wait := progressDelay; ; wait = progressFrame {
		select {
		case <-p.stopping:
			if bar != nil {
				_ = bar.Finish()
			}
			return
		case <-time.After(wait):
		}
		if bar == nil {
			bar = progressbar.NewOptions(-1, progressbar.OptionSetWriter(w), progressbar.OptionClearOnFinish(),
				progressbar.OptionSpinnerType(9), progressbar.OptionSetSpinnerChangeInterval(0))
		}
		bar.Describe(p.text())
	}
}

func (p *progress) text() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.done <= 0 {
		return plain.Text(p.stage)
	}
	return fmt.Sprintf("%s, %.0f%%", plain.Text(p.stage), 100*p.done)
}
