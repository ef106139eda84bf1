//go:build cgo && (linux || windows)

package gpu_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.3-core/gl"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

func medianOf(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds()
}

// BenchmarkResident gives what a check of buffer objects costs the calling thread, and how long its result takes.
func BenchmarkResident(b *testing.B) {
	for _, triangles := range []int{10_000, 1_000_000, 10_000_000} {
		b.Run(strconv.Itoa(triangles), func(b *testing.B) {
			beEngine(b)
			device, err := gpu.Attach()
			require.NoError(b, err)
			defer device.Close()
			if device.IsSoftware() && triangles > 1_000_000 {
				b.Skip("the scene exceeds a software renderer's storage block")
			}
			scene, _ := resident(scenes.Spec{Layout: xe.RTAS, Triangles: triangles}.Must(), 0)
			checker := check.NewChecker(check.Options{Device: device})
			var calling, whole []time.Duration
			for b.Loop() {
				begun := time.Now()
				pending, err := checker.Submit(b.Context(), scene)
				inCalls := time.Since(begun)
				var report *check.Report
				for report == nil && err == nil { // a poll may find work left, and submit more rounds
					gl.Finish() // stands for the frames that pass
					finished := time.Now()
					report, err = pending.Poll(b.Context())
					inCalls += time.Since(finished)
				}
				calling, whole = append(calling, inCalls), append(whole, time.Since(begun))
				require.NoError(b, err)
				require.True(b, report.Valid)
			}
			b.ReportMetric(1e3*medianOf(calling), "caller-ms")
			b.ReportMetric(1e3*medianOf(whole), "result-ms")
		})
	}
}
