package gpu

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/shaders"
)

// placement tells where kernels find a plan's sources. They read them through
// banks. A buffer object of the host is a bank as it stands, if it is aligned
// and a binding is free. All else is gathered into bank 0, which is our own, and
// is another buffer for each batch.
type placement struct {
	places  []shaders.Place // by source
	lent    []bank          // those that serve Quad come first
	batches []batch
	gathers bool // bank 0 is our own

	runs  []sourceRun
	banks map[uint32]*bank // by the name of the buffer object
}

// bank is the part of a buffer object that a scene uses.
type bank struct {
	driver.Range
	quads, unfit bool
	used         int64
	number       uint32 // among all banks, or kernel.None if it is gathered
}

// batch is a run of whole structures whose gathered sources fit one storage block.
type batch struct {
	first, end uint32 // structures
	endSource  int
	pieces     []piece
	size       int64
}

// piece is bytes to bring to an offset of our own bank, from the host or from a buffer object.
type piece struct {
	to   int64
	host []byte
	from driver.Range
}

// sourceRun is a source as a range of addresses, or of offsets in a buffer object.
type sourceRun struct {
	object, source uint32
	// Runs of one class are equally aligned, so those that overlap can share one copy.
	class      uint32
	start, end int64
}

// cacheLine aligns what is gathered, so that no more records straddle two lines than must.
const cacheLine = 128

func roundUp(n, unit int64) int64 { return (n + unit - 1) / unit * unit }

// alignmentOf returns what a kernel needs of a source's first byte.
func alignmentOf(s *plan.Source) int64 {
	if s.Quads {
		return 16
	}
	return 4
}

func (pl *placement) reset(p *plan.Plan, gl driver.Context, limits *limits) error {
	pl.places = append(pl.places[:0], make([]shaders.Place, len(p.Sources))...)
	pl.lent, pl.batches, pl.gathers = pl.lent[:0], pl.batches[:0], false
	if err := pl.survey(p, gl, limits); err != nil {
		return err
	}
	pl.lend(p, limits.blocks-shaders.FixedBlocks)
	whole := pl.gather(p, 0, len(p.Sources))
	if whole.size <= limits.bankSize {
		whole.end = uint32(len(p.Names))
		pl.batches = append(pl.batches, whole)
		return nil
	}
	return pl.split(p, limits.bankSize)
}

// drop lets go of the caller's memory.
func (pl *placement) drop() { clear(pl.batches) }

// survey finds the part of each buffer object that the scene uses.
func (pl *placement) survey(p *plan.Plan, gl driver.Context, limits *limits) error {
	pl.banks = map[uint32]*bank{}
	for i := range p.Sources {
		s := &p.Sources[i]
		handle, offset := s.Buffer.Device()
		if handle == nil || s.Buffer.Size() == 0 {
			pl.gathers = pl.gathers || s.Buffer.Size() > 0
			continue
		}
		name, ok := handle.(bufferObject)
		if !ok {
			return fmt.Errorf("a buffer is in device memory, but its handle is a %T: make it with gpu.Buffer", handle)
		}
		start := offset - offset%max(16, gl.Info().BlockAlignment)
		b := pl.banks[uint32(name)]
		if b == nil {
			object, err := gl.HostBuffer(uint32(name))
			if err != nil {
				return err
			}
			b = &bank{Range: object.Part(start, 0), number: kernel.None}
			pl.banks[uint32(name)] = b
		}
		if offset > b.Buffer.Size-s.Buffer.Size() {
			return fmt.Errorf("%d bytes at offset %d do not fit buffer object %d, which has %d", s.Buffer.Size(), offset, name, b.Buffer.Size)
		}
		end := max(b.Offset+b.Size, roundUp(offset+s.Buffer.Size(), 4))
		b.Offset = min(b.Offset, start)
		b.Size = end - b.Offset
		b.used += s.Buffer.Size()
		b.quads = b.quads || s.Quads
		b.unfit = b.unfit || offset%alignmentOf(s) != 0 || end > b.Buffer.Size || b.Size > limits.bankSize
	}
	return nil
}

// lend makes banks of as many buffer objects as the blocks allow, the largest first.
func (pl *placement) lend(p *plan.Plan, blocks int) {
	cost := func(b *bank) int { return 1 + int(kernel.Bit(b.quads)) }
	wanted := 0
	for _, b := range pl.banks {
		b.unfit = b.unfit || b.Size < 16 // a kernel may read so much of any bank
		pl.gathers = pl.gathers || b.unfit
		if !b.unfit {
			pl.lent = append(pl.lent, *b)
			wanted += cost(b)
		}
	}
	if pl.gathers = pl.gathers || wanted == 0 || wanted > blocks; pl.gathers {
		blocks -= 2
	}
	slices.SortFunc(pl.lent, func(a, b bank) int {
		return cmp.Or(cmp.Compare(b.used, a.used), cmp.Compare(a.Buffer.Name, b.Buffer.Name))
	})
	pl.lent = slices.DeleteFunc(pl.lent, func(b bank) bool {
		blocks -= cost(&b)
		return blocks < 0
	})
	slices.SortStableFunc(pl.lent, func(a, b bank) int { return cost(&b) - cost(&a) })
	for i := range pl.lent {
		pl.lent[i].number = uint32(i) + kernel.Bit(pl.gathers)
		pl.banks[pl.lent[i].Buffer.Name].number = pl.lent[i].number
	}
	for i := range p.Sources {
		if b := pl.bankOf(&p.Sources[i]); b != nil && b.number != kernel.None {
			_, offset := p.Sources[i].Buffer.Device()
			pl.places[i] = shaders.Place{Base: uint32((offset - b.Offset) / 4), Bank: b.number}
		}
	}
}

// bankOf returns the buffer object that holds a source, or nil.
func (pl *placement) bankOf(s *plan.Source) *bank {
	if handle, _ := s.Buffer.Device(); handle != nil && s.Buffer.Size() > 0 {
		return pl.banks[uint32(handle.(bufferObject))]
	}
	return nil
}

// counts returns how many banks there are, and how many of them serve Quad.
func (pl *placement) counts() (banks, quadBanks int) {
	own := int(kernel.Bit(pl.gathers))
	for _, b := range pl.lent {
		quadBanks += int(kernel.Bit(b.quads))
	}
	return own + len(pl.lent), own + quadBanks
}

// runOf returns a source's run, which is empty unless it is to be gathered.
func (pl *placement) runOf(p *plan.Plan, source int) sourceRun {
	s := &p.Sources[source]
	run := sourceRun{source: uint32(source), start: int64(uintptr(unsafe.Pointer(unsafe.SliceData(s.Buffer.Bytes()))))}
	if b := pl.bankOf(s); b != nil {
		if b.number != kernel.None {
			return sourceRun{}
		}
		run.object = b.Buffer.Name
		_, run.start = s.Buffer.Device()
	}
	run.class = uint32(alignmentOf(s) + run.start&(alignmentOf(s)-1))
	run.end = run.start + s.Buffer.Size()
	return run
}

// gather lays out some sources in a bank of our own. Bytes that several share are brought once.
func (pl *placement) gather(p *plan.Plan, first, end int) (b batch) {
	pl.runs = pl.runs[:0]
	for source := first; source < end; source++ {
		if run := pl.runOf(p, source); run.end > run.start {
			pl.runs = append(pl.runs, run)
		}
	}
	slices.SortFunc(pl.runs, func(a, b sourceRun) int {
		return cmp.Or(cmp.Compare(a.object, b.object), cmp.Compare(a.class, b.class), cmp.Compare(a.start, b.start))
	})
	var last sourceRun // what is laid out at the end of the bank
	for _, run := range pl.runs {
		if run.object != last.object || run.class != last.class || run.start > last.end {
			b.size = roundUp(b.size, cacheLine)
			last = sourceRun{object: run.object, class: run.class, end: run.start}
		}
		shared := last.end - run.start
		pl.places[run.source] = shaders.Place{Base: uint32((b.size - shared) / 4)}
		if run.end <= last.end {
			continue
		}
		if s := &p.Sources[run.source]; run.object == 0 {
			b.pieces = append(b.pieces, piece{to: b.size, host: s.Buffer.Bytes()[shared:]})
		} else {
			b.pieces = append(b.pieces, piece{to: b.size, from: pl.bankOf(s).Buffer.Part(last.end, run.end-last.end)})
		}
		b.size += run.end - last.end
		last.end = run.end
	}
	b.size, b.endSource = roundUp(b.size, 16), end
	return b
}

// split makes batches of a scene that one bank cannot hold.
func (pl *placement) split(p *plan.Plan, bankSize int64) error {
	// ends[i] is above the sources of the structures before i, which the plan lists in order.
	ends := make([]int, len(p.Names)+1)
	for i := range p.Names {
		ends[i+1] = max(ends[i], sourcesEnd(p, &p.Structures[i]))
	}
	for first := 0; first < len(p.Names); {
		fits := func(count int) bool {
			return first+count <= len(p.Names) && pl.gather(p, ends[first], ends[first+count]).size <= bankSize
		}
		if !fits(1) {
			return fmt.Errorf("structure %q and its inputs have %d bytes, and a storage block of this device holds %d",
				p.Names[first], pl.gather(p, ends[first], ends[first+1]).size, bankSize)
		}
		count := 1
		for fits(2 * count) {
			count *= 2
		}
		for step := count / 2; step > 0; step /= 2 {
			if fits(count + step) {
				count += step
			}
		}
		b := pl.gather(p, ends[first], ends[first+count])
		b.first, b.end = uint32(first), uint32(first+count)
		pl.batches = append(pl.batches, b)
		first += count
	}
	return nil
}

// sourcesEnd returns what is just above a structure's last source, or 0.
func sourcesEnd(p *plan.Plan, s *kernel.Structure) int {
	last := max(s.Nodes.Source, s.Entries.Span.Source)
	if layout := p.Layout(s); layout != nil {
		for _, span := range p.Buffers[s.FirstBuffer:][:len(layout.Buffers)] {
			last = max(last, span.Source)
		}
	}
	for i := range s.Geometries {
		g := &p.Geometries[s.FirstGeometry+i]
		last = max(last, g.Data.Span.Source, g.Indices.Span.Source, g.StoredCount.Source)
	}
	return int(last) + 1
}
