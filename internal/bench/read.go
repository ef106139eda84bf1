package bench

import (
	"bytes"
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// memory is a scene's bytes, each once, in pieces that threads can share.
type memory struct {
	pieces [][]byte
	size   int64
}

func memoryOf(p *plan.Plan) memory {
	const pieceSize = 1 << 20
	address := func(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }
	var buffers [][]byte
	for _, source := range p.Sources {
		buffers = append(buffers, source.Buffer.Bytes())
	}
	slices.SortFunc(buffers, func(a, b []byte) int { return cmp.Compare(address(a), address(b)) })
	var m memory
	var end uintptr
	for _, b := range buffers {
		if overlap := max(end, address(b)) - address(b); overlap < uintptr(len(b)) {
			end = address(b) + uintptr(len(b))
			m.pieces = slices.AppendSeq(m.pieces, slices.Chunk(b[overlap:], pieceSize))
			m.size += int64(len(b[overlap:]))
		}
	}
	return m
}

// read looks at every byte, with the standard library's vector loop for counting one value.
func (m *memory) read(threads int) error {
	var taken, zeros atomic.Int64
	errs := make([]error, threads)
	work := func(thread int) {
		errs[thread] = mapped.Guard(func() error {
			for i := taken.Add(1); i <= int64(len(m.pieces)); i = taken.Add(1) {
				zeros.Add(int64(bytes.Count(m.pieces[i-1], []byte{0})))
			}
			return nil
		})
	}
	var running sync.WaitGroup
	for thread := 1; thread < threads; thread++ {
		running.Go(func() { work(thread) })
	}
	work(0)
	running.Wait()
	return cmp.Or(errs...)
}
