package checktest

import (
	"testing"

	"github.com/bvhcheck/bvhcheck/check"
)

// Device returns the GPU that tests share, or nil if there is none.
func Device(t testing.TB) check.Device {
	t.Helper()
	return nil
}
