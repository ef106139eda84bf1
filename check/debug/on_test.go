//go:build bvhcheck

package debug_test

import (
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/debug"
	"github.com/bvhcheck/bvhcheck/gpu"
)

// configure returns what is logged during the test.
func configure(t *testing.T, opts check.Options, handlers ...debug.Handler) *strings.Builder {
	logged := new(strings.Builder)
	log.SetOutput(logged)
	log.SetFlags(log.Lshortfile)
	debug.Configure(opts, handlers...)
	t.Cleanup(func() {
		log.SetOutput(os.Stderr)
		assert.NoError(t, debug.Close())
	})
	return logged
}

func TestLogsByDefault(t *testing.T) {
	logged := configure(t, check.Options{})
	debug.Check(sail(1), fault.AfterBuild)
	assert.Empty(t, logged.String())
	debug.Check(sail(2), fault.AfterUpdate)
	assert.Regexp(t, `^on_test.go:\d+: bvhcheck after an update:\nsail .*\[geometry.outside-box\]\n`, logged.String())
}

func TestCallbackGetsTheStampAndMayCheckAgain(t *testing.T) {
	var got *debug.Failure
	logged := configure(t, check.Options{When: 1}, func(f *debug.Failure) {
		got = f
		debug.Check(sail(1), fault.AfterCopy)
	})
	debug.Check(sail(2), 77)
	require.NotNil(t, got)
	assert.EqualValues(t, 77, got.Report.Findings[0].When)
	assert.Contains(t, got.Error(), "at stamp 77")
	assert.Empty(t, logged.String())
}

func TestSavesTheFirstFailureAndPanics(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "bad")
	logged := configure(t, check.Options{}, debug.SaveTo(dir), debug.Panic)
	debug.Check(sail(1), fault.AfterBuild)
	assert.NoDirExists(t, dir)
	assert.Panics(t, func() { debug.Check(sail(2), fault.AfterBuild) })
	assert.Panics(t, func() { debug.Check(sail(3), fault.AfterBuild) })
	assert.Equal(t, 1, strings.Count(logged.String(), "saved in "+dir))

	saved, err := capture.Open(dir, capture.Options{})
	require.NoError(t, err)
	defer saved.Close()
	report, err := check.Scene(t.Context(), saved.Scene, check.Options{})
	require.NoError(t, err)
	require.Len(t, report.Findings, 1)
	assert.Contains(t, report.Findings[0].Message, "reaches 2")
}

func TestPolicyHolds(t *testing.T) {
	lenient := check.Policy{Severity: map[fault.Code]fault.Severity{fault.OutsideBox: fault.Warning}}
	configure(t, check.Options{Policy: lenient}, debug.Panic)
	assert.NotPanics(t, func() { debug.Check(sail(2), fault.AfterBuild) })
}

func TestUncheckedSceneIsAFailure(t *testing.T) {
	logged := configure(t, check.Options{})
	scene := sail(1)
	scene.Structures[0].Nodes = gpu.Buffer(1, 0, 32)
	debug.Check(scene, fault.AfterBuild)
	assert.Regexp(t, `not checked: .*device memory.*no GPU is in use`, logged.String())
}

func TestGoroutinesTakeTurns(t *testing.T) {
	var failures atomic.Int32
	configure(t, check.Options{}, func(*debug.Failure) { failures.Add(1) })
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() { debug.Check(sail(float32(1+i%2)), fault.AfterBuild) })
	}
	group.Wait()
	assert.EqualValues(t, 8, failures.Load())
}
