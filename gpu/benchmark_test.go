//go:build cgo && (linux || windows)

package gpu_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.3-core/gl"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

const million = 1_000_000

var benchmarks = []struct {
	name  string
	scene func() *bvh.Scene
}{
	{"terrain-10k", scenes.Spec{Layout: xe.RTAS, Triangles: 10_000}.Must},
	{"terrain-1M", scenes.Spec{Layout: xe.RTAS, Triangles: million}.Must},
	{"terrain-10M", scenes.Spec{Layout: xe.RTAS, Triangles: 10 * million}.Must},
	{"scattered-10M", scenes.Spec{Layout: xe.RTAS, Triangles: 10 * million, Scattered: true}.Must},
	{"shuffled-10M", scenes.Spec{Layout: xe.RTAS, Triangles: 10 * million, Shape: scenes.Shuffled(scenes.Terrain)}.Must},
	{"soup-10M", scenes.Spec{Layout: xe.RTAS, Triangles: 10 * million, Shape: scenes.Soup}.Must},
	{"tinybvh-10M", scenes.Spec{Layout: tinybvh.Binary, Triangles: 10 * million}.Must},
	{"wrecked-tinybvh-10M", func() *bvh.Scene { return wreck(terrain(10*million), 1) }},
	{"structures-10k", scenes.Spec{Layout: xe.RTAS, Meshes: 10_000, Instances: 100_000}.Must},
}

func medianOf(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds()
}

// BenchmarkCheck gives the median time from the first dispatch to the result, and the speed of the upload before it.
func BenchmarkCheck(b *testing.B) {
	device, err := gpu.Open()
	skipWithout(b, err)
	defer device.Close()
	for _, c := range benchmarks {
		b.Run(c.name, func(b *testing.B) {
			job := newJob(b, c.scene(), check.DefaultCap)
			_, err := onDevice(b, device, job)
			require.NoError(b, err)
			var checks, uploads []time.Duration
			var working int64
			for b.Loop() {
				result, err := onDevice(b, device, job)
				require.NoError(b, err)
				checks, uploads, working = append(checks, result.Time), append(uploads, result.Upload), result.WorkingBytes
			}
			b.ReportMetric(1e3*medianOf(checks), "check-ms")
			b.ReportMetric(float64(job.Plan.Bytes)/1e9/medianOf(uploads), "upload-GB/s")
			b.ReportMetric(float64(job.Plan.Bytes)/1e6, "scene-MB")
			b.ReportMetric(float64(working)/1e6, "working-MB")
		})
	}
}

// BenchmarkResident gives what a check of buffer objects costs the calling thread, and how long its result takes.
func BenchmarkResident(b *testing.B) {
	for _, c := range benchmarks[:3] {
		b.Run(c.name, func(b *testing.B) {
			beEngine(b)
			device, err := gpu.Attach()
			require.NoError(b, err)
			defer device.Close()
			scene, _ := resident(c.scene(), 0)
			checker := check.NewChecker(check.Options{Device: device})
			var calling, whole []time.Duration
			for b.Loop() {
				begun := time.Now()
				pending, err := checker.Submit(b.Context(), scene)
				submitted := time.Since(begun)
				require.NoError(b, err)
				gl.Finish() // stands for the frames that pass
				finished := time.Now()
				report, err := pending.Poll(b.Context())
				calling, whole = append(calling, submitted+time.Since(finished)), append(whole, time.Since(begun))
				require.NoError(b, err)
				require.True(b, report != nil && report.Valid)
			}
			b.ReportMetric(1e3*medianOf(calling), "caller-ms")
			b.ReportMetric(1e3*medianOf(whole), "result-ms")
		})
	}
}
