package gpu

import (
	"fmt"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
)

// workspace is the memory of one check. The device lends it to one after another,
// so that a check of each frame allocates nothing there.
type workspace struct {
	uniforms, structures, geometries, work, lists, readback driver.Buffer
	// gathered has a bank for each batch, and snapshots a copy of each bank that the host lends.
	gathered, snapshots []driver.Buffer

	fence     driver.Fence
	clock     clock
	placement placement
	decoders  decoders
	words     []uint32 // for whatever is on its way to or from the device
}

func (d *Device) borrow() *workspace {
	d.pool.Lock()
	defer d.pool.Unlock()
	if last := len(d.pool.idle) - 1; last >= 0 {
		w := d.pool.idle[last]
		d.pool.idle = d.pool.idle[:last]
		return w
	}
	w := new(workspace)
	d.pool.all = append(d.pool.all, w)
	return w
}

func (d *Device) giveBack(w *workspace) {
	d.pool.Lock()
	defer d.pool.Unlock()
	d.pool.idle = append(d.pool.idle, w)
}

// forget drops what an earlier check left pending.
func (w *workspace) forget(gl driver.Context) {
	discard(gl, &w.fence)
	w.clock.reset(gl)
}

func (w *workspace) release(gl driver.Context) {
	w.forget(gl)
	for _, b := range []*driver.Buffer{&w.uniforms, &w.structures, &w.geometries, &w.work, &w.lists, &w.readback} {
		free(gl, b)
	}
	resize(gl, &w.gathered, 0)
	resize(gl, &w.snapshots, 0)
}

func free(gl driver.Context, b *driver.Buffer) {
	if b.Size != 0 {
		gl.DeleteBuffer(*b)
		*b = driver.Buffer{}
	}
}

func resize(gl driver.Context, buffers *[]driver.Buffer, count int) {
	for i := count; i < len(*buffers); i++ {
		free(gl, &(*buffers)[i])
	}
	*buffers = append(*buffers, make([]driver.Buffer, count)...)[:count]
}

// suits reports whether a buffer is large enough, and not so large that it should be given up.
func suits(b driver.Buffer, size int64) bool {
	const negligible = 64 << 20
	return b.Size >= max(size, 1) && b.Size <= max(16*size, negligible)
}

// reserve gives a buffer at least size bytes. It may lose its contents.
func (r *run) reserve(b *driver.Buffer, what string, size int64, usage driver.Usage) (err error) {
	if usage == driver.Storage && size > r.limits.blockSize {
		return fmt.Errorf("%s would take %d bytes, and a storage block of this device holds %d", what, size, r.limits.blockSize)
	}
	if !suits(*b, size) {
		free(r.gl, b)
		// A scene that grows a little each frame should not need a new buffer each time.
		*b, err = r.gl.NewBuffer(max(size, min(roundUp(size+size/16+1, 4096), r.limits.blockSize)), usage)
	}
	return err
}

// buffered returns n words of the host, whose contents are left over.
func (w *workspace) buffered(n int) []uint32 {
	if cap(w.words) < n {
		w.words = make([]uint32, n)
	}
	return w.words[:n]
}
