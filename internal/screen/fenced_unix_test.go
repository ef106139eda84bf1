//go:build unix

package screen_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// fenced returns a copy that ends where readable memory does, so that a read past it faults.
func fenced(t *testing.T, data []byte) []byte {
	page := os.Getpagesize()
	end := (len(data) + page - 1) / page * page
	memory, err := unix.Mmap(-1, 0, end+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, unix.Munmap(memory)) })
	require.NoError(t, unix.Mprotect(memory[end:], unix.PROT_NONE))
	return append(memory[end-len(data):end-len(data):end], data...)
}
