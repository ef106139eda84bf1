package gpu

import (
	"context"
	"runtime"
	"sort"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

const (
	// The host fills one chunk of staging memory while the device empties the others.
	chunkSize = 16 << 20
	chunks    = 3
	// Less than this is not worth a fence, or a goroutine of its own.
	smallCopy = 1 << 20
)

// uploader brings host bytes to the device.
type uploader struct {
	gl     driver.Context
	chunks [chunks]chunk
	next   int
	// plain stands in for a chunk in a small upload, and where the device maps no memory.
	plain []byte
}

type chunk struct {
	buffer driver.Buffer
	busy   driver.Fence
}

// bring copies pieces, which ascend, into a buffer. Those of the host come before those of the device.
func (u *uploader) bring(ctx context.Context, to driver.Buffer, pieces []piece) error {
	hosted := sort.Search(len(pieces), func(i int) bool { return pieces[i].host == nil })
	if hosted > 0 {
		size := pieces[hosted-1].to + int64(len(pieces[hosted-1].host))
		for at := pieces[0].to; at < size; at += chunkSize {
			if err := u.send(ctx, to, at, min(chunkSize, size-at), pieces[:hosted]); err != nil {
				return err
			}
		}
	}
	for _, p := range pieces[hosted:] {
		u.gl.Copy(to, p.to, p.from)
	}
	return nil
}

// send uploads size bytes at an offset of the destination.
func (u *uploader) send(ctx context.Context, to driver.Buffer, at, size int64, pieces []piece) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	c := &u.chunks[u.next]
	if size >= smallCopy && c.buffer.Size == 0 {
		if c.buffer, err = u.gl.NewBuffer(chunkSize, driver.Upload); err != nil {
			return err
		}
	}
	if size < smallCopy || c.buffer.Mapped == nil {
		if int64(len(u.plain)) < size {
			u.plain = make([]byte, size)
		}
		if err := fill(u.plain[:size], at, pieces); err != nil {
			return err
		}
		u.gl.Write(to, at, u.plain[:size])
		return nil
	}
	if err := await(ctx, u.gl, &c.busy); err != nil {
		return err
	}
	if err := fill(c.buffer.Mapped[:size], at, pieces); err != nil {
		return err
	}
	u.gl.Copy(to, at, c.buffer.Part(0, size))
	c.busy = u.gl.NewFence()
	u.next = (u.next + 1) % chunks
	return nil
}

// fill copies the bytes from an offset on into a window. One core cannot keep up with the bus.
func fill(window []byte, at int64, pieces []piece) error {
	parts := min(runtime.GOMAXPROCS(0), 8, len(window)/smallCopy)
	if parts <= 1 {
		return fillPart(window, at, pieces)
	}
	var group errgroup.Group
	for i := range parts {
		first, end := i*len(window)/parts, (i+1)*len(window)/parts
		group.Go(func() error { return fillPart(window[first:end], at+int64(first), pieces) })
	}
	return group.Wait()
}

func fillPart(window []byte, at int64, pieces []piece) error {
	first := sort.Search(len(pieces), func(i int) bool { return pieces[i].to+int64(len(pieces[i].host)) > at })
	return mapped.Guard(func() error {
		for _, p := range pieces[first:] {
			if p.to >= at+int64(len(window)) {
				break
			}
			copy(window[max(p.to-at, 0):], p.host[max(at-p.to, 0):])
		}
		return nil
	})
}

// patience is how long one wait for the device may keep a cancelled context, or another check, waiting.
const patience = 2 * time.Millisecond

// await waits for a fence, if there is one, and deletes it.
func await(ctx context.Context, gl driver.Context, fence *driver.Fence) error {
	for *fence != 0 {
		reached, err := gl.Reached(*fence, patience)
		if err != nil {
			return err
		}
		if reached {
			discard(gl, fence)
		} else if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func discard(gl driver.Context, fence *driver.Fence) {
	if *fence != 0 {
		gl.DeleteFence(*fence)
		*fence = 0
	}
}

func (u *uploader) release() {
	for i := range u.chunks {
		discard(u.gl, &u.chunks[i].busy)
		free(u.gl, &u.chunks[i].buffer)
	}
}
