package checktest

import (
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
)

var shared = sync.OnceValues(gpu.Open)

// Device returns the GPU that tests share, or nil if there is none. BVHCHECK_REQUIRE_GPU=1
// makes that a failure, and BVHCHECK_NO_GPU=1 leaves the GPU out for a quicker run.
func Device(t testing.TB) check.Device {
	t.Helper()
	required := os.Getenv("BVHCHECK_REQUIRE_GPU") != ""
	if !required && os.Getenv("BVHCHECK_NO_GPU") != "" {
		return nil
	}
	device, err := shared()
	if err != nil {
		require.False(t, required, "a GPU is required: %v", err)
		return nil
	}
	return device
}
