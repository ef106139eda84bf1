package mapped

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/allocs"
)

func TestAFileIsJudgedByItsSizeAndNotCopied(t *testing.T) {
	const limit = 16 << 20
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, nil, 0o666))
	assert.Less(t, allocs.Bytes(func() {
		for _, size := range []int{0, 5, limit} {
			require.NoError(t, os.Truncate(path, int64(size)))
			file, err := Open(path, limit)
			require.NoError(t, err)
			assert.NotNil(t, file.Bytes)
			assert.Len(t, file.Bytes, size)
			require.NoError(t, file.Close())
		}
		require.NoError(t, os.Truncate(path, limit+1))
		_, err := Open(path, limit)
		assert.ErrorContains(t, err, "file is larger than the limit of 16 MiB")
	}), limit/16)
}

func TestAPipeCostsNoMoreThanItsLimit(t *testing.T) {
	const limit = 32 << 20
	data := bytes.Repeat([]byte("seven b"), limit/7+1)
	piped := func(data []byte) (*File, error) {
		r, w, err := os.Pipe()
		require.NoError(t, err)
		defer r.Close()
		go func() {
			_, _ = w.Write(data)
			w.Close()
		}()
		return Load(r, limit)
	}
	file, err := piped(data[:limit])
	require.NoError(t, err)
	assert.Equal(t, data[:limit], file.Bytes)
	assert.Less(t, allocs.Bytes(func() { _, err = piped(data) }), limit*5/4)
	assert.ErrorContains(t, err, "limit of 32 MiB")
}

func TestCloseTellsThatAFileShrank(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot shrink")
	}
	const size = 2*SmallFile + 100
	path := filepath.Join(t.TempDir(), "file")
	for _, left := range []int64{0, SmallFile, size - 100, size - 1, size, size + 1} {
		require.NoError(t, os.WriteFile(path, bytes.Repeat([]byte{1}, size), 0o666))
		file, err := Open(path, size)
		require.NoError(t, err)
		require.NoError(t, os.Truncate(path, left))
		if left < size {
			assert.ErrorIs(t, file.Close(), ErrFault, left)
		}
		assert.NoError(t, file.Close(), left)
	}
}
