package gpu

import (
	"context"
	"fmt"
	"time"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/shaders"
)

// stateSize is where scratch memory starts in its buffer.
const stateSize = int64(unsafe.Sizeof(shaders.State{}))

var layoutWord = shaders.StructureWords.Word(".Layout")

// upload brings the scene's buffers and its large tables to the device.
func (r *run) upload(ctx context.Context) error {
	p, begun := r.job.Plan, time.Now()
	if err := r.placement.reset(p, r.gl, &r.limits); err != nil {
		return err
	}
	r.decoders.reset(p)
	r.live = len(r.placement.lent) > 0
	resize(r.gl, &r.gathered, len(r.placement.batches))
	resize(r.gl, &r.snapshots, len(r.placement.lent))
	var gathered int64
	for i, b := range r.placement.batches {
		if err := r.bring(ctx, &r.gathered[i], "a batch", b.size, b.pieces...); err != nil {
			return err
		}
		gathered += b.size
	}
	for i, b := range r.placement.lent {
		if err := r.reserve(&r.snapshots[i], "a snapshot", b.Size, driver.Storage); err != nil {
			return err
		}
	}

	rows := encode(r.workspace, shaders.StructureWords, p.Structures)
	for i := range p.Structures {
		if layout := p.Structures[i].Layout; layout != kernel.None {
			rows[i*shaders.StructureWords.Size+layoutWord] = r.decoders.places[layout]
		}
	}
	if err := r.bring(ctx, &r.structures, "the table of structures", 4*int64(len(rows)), piece{host: bytesOf(rows)}); err != nil {
		return err
	}
	rows = encode(r.workspace, shaders.GeometryWords, p.Geometries)
	if err := r.bring(ctx, &r.geometries, "the table of geometries", 4*int64(len(rows)), piece{host: bytesOf(rows)}); err != nil {
		return err
	}
	if !r.device.attached && gathered >= smallCopy { // so that the check's time has none of the upload's
		r.fence = r.gl.NewFence()
		if err := await(ctx, r.gl, &r.fence); err != nil {
			return err
		}
	}
	r.result.Upload = time.Since(begun)
	return nil
}

func encode[T any](w *workspace, e *shaders.Encoding[T], values []T) []uint32 {
	words := w.buffered(len(values) * e.Size)
	e.Encode(words, values, w.placement.places)
	return words
}

func (r *run) bring(ctx context.Context, to *driver.Buffer, what string, size int64, pieces ...piece) error {
	if err := r.reserve(to, what, size, driver.Storage); err != nil || size == 0 {
		return err
	}
	return r.device.uploader.bring(ctx, *to, pieces)
}

// resizeScratch gives scratch memory a size, keeps its first words, and puts the small tables after it.
func (r *run) resizeScratch(keep, size uint32) error {
	p, s := r.job.Plan, &r.setup
	s.Targets = size
	s.Buffers = s.Targets + uint32(len(p.Targets)*shaders.TargetWords.Size)
	s.LayoutParams = s.Buffers + uint32(len(p.Buffers)*shaders.SpanWords.Size)
	tables := r.buffered(int(s.LayoutParams-size) + len(p.Params))
	shaders.TargetWords.Encode(tables, p.Targets, nil)
	shaders.SpanWords.Encode(tables[s.Buffers-size:], p.Buffers, r.placement.places)
	copy(tables[s.LayoutParams-size:], p.Params)

	if need := stateSize + 4*(int64(size)+int64(len(tables))); !suits(r.work, need) {
		var work driver.Buffer
		if err := r.reserve(&work, "scratch memory", need, driver.Storage); err != nil {
			return err
		}
		r.gl.Write(work, 0, make([]byte, stateSize))
		r.gl.Copy(work, stateSize, r.scratch(0, keep))
		free(r.gl, &r.work)
		r.work = work
	}
	r.gl.Write(r.work, stateSize+4*int64(size), bytesOf(tables))
	return nil
}

// scratch returns a range of the words of scratch memory.
func (r *run) scratch(first, end uint32) driver.Range {
	return r.work.Part(stateSize+4*int64(first), 4*int64(end-first))
}

// resizeLists lays out the lists for the current phase. The queues must be empty.
func (r *run) resizeLists(records int, filters []uint32) error {
	p, s, walk := r.job.Plan, &r.setup, r.variant(shaders.Walk)
	stack, entry := int64(walk.StackRoom), int64(walk.EntryWords())
	if r.limits.queue == 0 {
		// There is no use in more groups than the scene can keep busy, and the two queues are most of what a check takes.
		const bytesPerGroup, leastGroups = 128 << 10, 128
		r.limits.queue = walk.StackRoom * min(max(int(p.Bytes/bytesPerGroup), leastGroups), r.limits.groups*9/8)
	}
	queue := max(int64(r.limits.queue), stack)
	s.QueueRoom, s.MostGroups = uint32(queue), uint32(min(int64(r.limits.groups), queue/stack))
	s.MostSteps, s.GroupSteps = uint32(r.limits.steps), uint32(r.limits.groupSteps)

	parts, instances := 0, 0
	if r.piecemeal() {
		// No leaf is smaller than an index of 16 bits.
		parts = int(min(int64(r.limits.leaves), p.Bytes/2+1))
		instances = min(parts, r.limits.leaves/4) * int(kernel.Bit(p.Features.Instances))
	}
	end := 2 * queue * entry
	take := func(entries, words int) (at, room uint32) {
		at = uint32(end)
		end += int64(entries) * int64(words)
		return at, uint32(entries)
	}
	if s.Parts, s.PartRoom = take(parts, shaders.LeafWords.Size); r.glances() {
		s.Parts, s.PartRoom = take(r.itemRoom, shaders.WorkWords.Size)
	}
	s.Instances, s.InstanceRoom = take(instances, shaders.LeafWords.Size+shaders.InstanceWords.Size)
	s.Deferred, s.DeferredRoom = take(r.limits.deferred, shaders.DeferredWords.Size)
	s.Records, s.RecordRoom = take(records, shaders.RecordWords.Size)
	s.Filters, _ = take(len(filters), 1)
	if err := r.reserve(&r.lists, "the queues and findings", 4*end, driver.Storage); err != nil {
		return err
	}
	if r.gl.Write(r.lists, 4*int64(s.Filters), bytesOf(filters)); filters == nil {
		s.Filters = kernel.None
	}
	return nil
}

// lentBank returns where kernels now read a bank that the host has lent.
func (r *run) lentBank(i int) driver.Range {
	if r.live {
		return r.placement.lent[i].Range
	}
	return r.snapshots[i].Part(0, r.placement.lent[i].Size)
}

// bind sets every block for the current batch.
func (r *run) bind() {
	r.gl.BindUniform(shaders.SetupBinding, r.uniforms.Whole())
	r.gl.Bind(shaders.StructuresBinding, r.structures.Whole())
	r.gl.Bind(shaders.GeometriesBinding, r.geometries.Whole())
	r.gl.Bind(shaders.WorkBinding, r.work.Whole())
	r.gl.Bind(shaders.ListsBinding, r.lists.Whole())
	banks, _ := r.placement.counts()
	bindBank := func(number uint32, quads bool, memory driver.Range) {
		r.gl.Bind(shaders.FixedBlocks+number, memory)
		if quads {
			r.gl.Bind(shaders.FixedBlocks+uint32(banks)+number, memory)
		}
	}
	if r.placement.gathers {
		bindBank(0, true, r.gathered[r.batch].Whole())
	}
	for i, b := range r.placement.lent {
		bindBank(b.number, b.quads, r.lentBank(i))
	}
}

func (r *run) Download() error {
	if r.err != nil {
		return r.err
	}
	if len(r.placement.lent) > 0 && !r.kept {
		return errNotKept
	}
	p := r.job.Plan
	copies := make([][]byte, len(p.Sources))
	err := r.device.use(func() error {
		banks := map[uint32][]byte{}
		read := func(from driver.Range) []byte {
			if banks[from.Buffer.Name] == nil {
				banks[from.Buffer.Name] = bytesOf(make([]uint32, from.Size/4))
				r.gl.Read(from.Buffer, 0, banks[from.Buffer.Name])
			}
			return banks[from.Buffer.Name]
		}
		batch := 0
		for i := range p.Sources {
			for i >= r.placement.batches[batch].endSource {
				batch++
			}
			if r.placement.bankOf(&p.Sources[i]) == nil {
				continue
			}
			place := r.placement.places[i]
			from := r.gathered[batch].Part(0, r.placement.batches[batch].size)
			if lent := int(place.Bank) - int(kernel.Bit(r.placement.gathers)); lent >= 0 {
				from = r.lentBank(lent)
			}
			copies[i] = read(from)[4*int64(place.Base):][:p.Sources[i].Buffer.Size()]
		}
		// A lost context reads nothing, and says so only when it is asked.
		r.fence = r.gl.NewFence()
		_, err := r.gl.Reached(r.fence, 0)
		return err
	})
	if err != nil {
		return fmt.Errorf("reading the checked buffers back: %w", err)
	}
	p.Adopt(copies)
	return nil
}
