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

// Device returns the GPU that tests share, or nil unless BVHCHECK_REQUIRE_GPU is set.
func Device(t testing.TB) check.Device {
	t.Helper()
	if os.Getenv("BVHCHECK_REQUIRE_GPU") == "" {
		return nil
	}
	device, err := shared()
	require.NoError(t, err, "a GPU is required")
	return device
}
