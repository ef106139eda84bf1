package checktest

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

var shared = sync.OnceValues(gpu.Open)

// Device returns the GPU that tests share, or nil. A software renderer takes seconds to
// compile each layout, so it only counts if BVHCHECK_REQUIRE_GPU is set. That also makes
// a missing device a failure.
func Device(t testing.TB) check.Device {
	t.Helper()
	device, err := shared()
	if os.Getenv("BVHCHECK_REQUIRE_GPU") != "" {
		require.NoError(t, err, "a GPU is required")
		return device
	}
	if err != nil || device.IsSoftware() {
		return nil
	}
	return device
}

// everyday are the layouts that even a software renderer is always compared on.
var everyday = []string{"xe-rtas", "tinybvh"}

// onGPU returns the raw result of a job, or nil if there is no device for it.
func onGPU(t testing.TB, job *plan.Job) *plan.Result {
	t.Helper()
	device, layouts := Device(t), job.Plan.Layouts
	if software, err := shared(); device == nil {
		if err != nil || len(layouts) != 1 || !slices.Contains(everyday, layouts[0].Name) {
			return nil
		}
		device = software
	}
	const mostInputs = 1 << 22 // a software renderer takes minutes over more
	if software, _ := shared(); software.IsSoftware() && 32*int64(job.Plan.IDWords) > mostInputs {
		return nil
	}
	result := new(plan.Result)
	run, err := device.Start(t.Context(), job, result)
	if err != nil && strings.Contains(err.Error(), "a storage block of this device") {
		t.Log("not compared with the GPU:", err)
		return nil
	}
	require.NoError(t, err)
	defer run.Release()
	require.NoError(t, run.Wait(t.Context()))
	return result
}
