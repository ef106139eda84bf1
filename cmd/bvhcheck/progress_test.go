package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestProgressShowsOnlyForLongWorkAndIsWiped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		p := newProgress(&screen, "opening")
		time.Sleep(progressDelay / 2)
		p.stop()
		assert.Empty(t, screen.String())

		p = newProgress(&screen, "opening")
		p.update("walking \x1b", 0.25)
		time.Sleep(progressDelay + 3*progressFrame/2)
		p.stop()
		p.stop()
		assert.Contains(t, screen.String(), `walking \x1b, 25%`)
		assert.Regexp(t, `\r +\r$`, screen.String())
	})
}
