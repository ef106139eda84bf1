//go:build cgo && (linux || windows)

package opengl

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

func TestAPanicOnTheContextsThreadIsContained(t *testing.T) {
	c, err := Open()
	if err != nil && os.Getenv("BVHCHECK_REQUIRE_GPU") == "" {
		t.Skip(err)
	}
	require.NoError(t, err)
	defer c.Close()
	mapped.ContainPanics()
	require.ErrorIs(t, c.Do(func() error { panic("a bug") }), mapped.ErrPanic)
	require.NoError(t, c.Do(func() error { return nil }))
}
