// Package atomicfile replaces output files whole or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile is [Write] for bytes at hand.
func WriteFile(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Write replaces the file at path with what write produces. If anything fails,
// the old file stays as it was. A file keeps its permissions, and a symbolic
// link keeps pointing at it. A pipe or a device, such as /dev/stdout, cannot be
// replaced and is written to directly. The writer is buffered.
func Write(path string, write func(io.Writer) error) error {
	if err := replace(path, write); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

func replace(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return cause(err)
	case old.IsDir():
		return errors.New("it is a folder")
	case isStdout(old): // redirected to a file, which others are still writing to
		return fill(os.Stdout, write)
	case !old.Mode().IsRegular():
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return cause(err)
		}
		return errors.Join(fill(f, write), f.Close())
	default:
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return cause(err)
		}
	}

	temporary := TemporaryName(filepath.Dir(path))
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return cause(err)
	}
	defer os.Remove(temporary) // gone already after the rename
	defer f.Close()
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err := fill(f, write); err != nil {
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

func isStdout(file fs.FileInfo) bool {
	stdout, err := os.Stdout.Stat()
	return err == nil && file.Mode().IsRegular() && os.SameFile(file, stdout)
}

// TemporaryName returns a path in dir that nothing else uses.
func TemporaryName(dir string) string { return filepath.Join(dir, ".bvhcheck-"+rand.Text()[:12]) }

func fill(f *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(f, 64<<10)
	if err := write(buffered); err != nil {
		return err
	}
	return cause(buffered.Flush())
}

// cause drops the path from an error, as it may be the temporary file's.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
