//go:build unix

package raylog

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// cpuSeconds, unlike the clock, does not count time in which other programs had the cores.
func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

// A million rays in no order, against a million triangles. Each run builds the index over the inputs anew.
func BenchmarkReplay(b *testing.B) {
	for _, c := range []struct {
		name  string
		shape scenes.Shape
		stack int
	}{{"terrain", scenes.Terrain, 64}, {"soup", scenes.Soup, 64}, {"terrain-short-stack", scenes.Terrain, 8}} {
		b.Run(c.name, func(b *testing.B) {
			e := newEngine(b, c.shape(1e6, 1))
			e.stack = c.stack
			log := e.record(1e6)
			before := cpuSeconds(b)
			for b.Loop() {
				b.ReportMetric(float64(replay(b, e.scene, log, Options{}).Replay.Disagree), "disagree")
			}
			b.ReportMetric((cpuSeconds(b)-before)/float64(b.N), "cpu-s/op")
		})
	}
}
