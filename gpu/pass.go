package gpu

import (
	"errors"
	"math/bits"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/shaders"
)

// chores is what a pass does before it walks.
type chores struct {
	firstZero, endZero uint32
	prepares, restarts bool
	only               bool // there is no walk
}

// pass runs the current phase over each batch, and then takes a step.
func (r *run) pass(c chores, then func() error) error {
	s := &r.setup
	s.FirstZero, s.EndZero, s.Empties = c.firstZero, c.endZero, true
	s.Prepares, s.Restarts, s.Forces, s.Walks = c.prepares, c.restarts, r.job.Careful, !c.only
	r.batch, r.then = 0, then
	return r.startBatch()
}

func (r *run) startBatch() error {
	p, s, b := r.job.Plan, &r.setup, &r.placement.batches[r.batch]
	if r.batch > 0 {
		s.EndZero, s.Restarts, s.Empties = s.FirstZero, false, false
	}
	r.device.serial = r.device.serial%kernel.None + 1 // never 0, which new memory has
	s.Serial, r.state.Dispatches = r.device.serial, 0
	s.FirstStructure, s.EndStructure = b.first, b.end
	s.FirstGeometry, s.FirstWord = boundary(p, b.first)
	s.EndGeometry, s.EndWord = boundary(p, b.end)
	switch {
	case s.Phase == kernel.Linking && r.batch == len(r.placement.batches)-1:
		s.FirstWord, s.EndWord = 0, p.NodeWords
	case s.Phase == kernel.Linking || s.Phase == kernel.Tallying:
		s.FirstWord, s.EndWord = 0, 0
	}
	const zeroesPerLane, mostGroups = 8, 8192
	s.StartGroups = min(max((s.EndZero-s.FirstZero)/zeroesPerLane, s.Params.Rows, s.Params.Geometries)/shaders.GroupSize+1, mostGroups)
	s.Rounds = uint32(r.limits.rounds)

	words := encode(r.workspace, shaders.SetupWords, unsafe.Slice(s, 1))
	if err := r.reserve(&r.uniforms, "the setup", 4*int64(len(words)), driver.Storage); err != nil {
		return err
	}
	r.gl.Write(r.uniforms, 0, bytesOf(words))
	r.bind()
	if err := r.submit(shaders.Start, func(start driver.Program) { r.gl.Dispatch(start, s.StartGroups) }); err != nil {
		return err
	}
	return r.proceed()
}

// boundary returns the first geometry of a structure, and its first word of ids.
func boundary(p *plan.Plan, structure uint32) (geometry, word uint32) {
	if int(structure) < len(p.Names) {
		if geometry = p.Structures[structure].FirstGeometry; int(geometry) < len(p.Geometries) {
			return geometry, p.Geometries[geometry].FirstID / 32
		}
	}
	return uint32(len(p.Geometries)), p.IDWords
}

// roundsFor returns how many rounds a walk is likely to need. Each but the last
// few multiplies the groups at work by about 16, and one with nothing to do is cheap.
func roundsFor(p *plan.Plan) int {
	var nodes uint32
	for i := range p.Structures {
		nodes = max(nodes, p.Structures[i].Keys)
	}
	return max(2, bits.Len32(nodes)/4)
}

// proceed submits as much of the pass as it is likely to need, and asks how far it came.
func (r *run) proceed() error {
	p, s := r.job.Plan, &r.setup
	sweeps := (s.EndGeometry-s.FirstGeometry+s.EndWord-s.FirstWord)/shaders.GroupSize + 2
	slices := func(tasks uint32) uint32 { return (tasks + shaders.Slice - 1) / shaders.Slice }
	times := [shaders.Done]uint32{
		shaders.Walking:           s.Rounds,
		shaders.CheckingParts:     slices((s.PartRoom + shaders.GroupSize - 1) / shaders.GroupSize),
		shaders.CheckingInstances: slices((s.InstanceRoom + shaders.GroupSize - 1) / shaders.GroupSize),
		shaders.Sweeping:          slices(sweeps),
		shaders.Listing:           slices(p.AuditGroups),
		shaders.Auditing:          slices(p.AuditGroups),
	}
	kernels := stageKernels
	if r.glances() {
		kernels[shaders.CheckingParts] = shaders.Items
		if r.needsItems = r.needsItems || r.state.Dispatches > 0 && r.state.Parts > 0; !r.needsItems {
			times[shaders.CheckingParts] = 0
		}
	}
	for stage, k := range kernels {
		if s.Walks && times[stage] > 0 {
			if err := r.submit(k, func(program driver.Program) { r.repeat(program, shaders.Stage(stage), times[stage]) }); err != nil {
				return err
			}
		}
	}
	if r.live {
		if err := r.snapshot(); err != nil {
			return err
		}
	}
	return r.ask(r.look, r.work.Part(0, stateSize+4*int64(p.Scratch.Held)))
}

var stageKernels = [shaders.Done]shaders.Kernel{
	shaders.Walking: shaders.Walk, shaders.CheckingParts: shaders.Parts, shaders.CheckingInstances: shaders.Instances,
	shaders.Sweeping: shaders.Sweep, shaders.Listing: shaders.Audit, shaders.Auditing: shaders.Audit,
}

// repeat dispatches a stage's kernel several times, each of the size that the one before has left in the state.
func (r *run) repeat(program driver.Program, stage shaders.Stage, times uint32) {
	for range times {
		r.gl.DispatchIndirect(program, r.work, int64(unsafe.Offsetof(r.state.Sizes)+uintptr(stage)*unsafe.Sizeof(shaders.Groups{})))
	}
}

// snapshot has the device copy the host's buffers, if it finds that they will be read again.
func (r *run) snapshot() error {
	if err := r.submit(shaders.Keep, func(keep driver.Program) { r.gl.Dispatch(keep, 1) }); err != nil {
		return err
	}
	return r.submit(shaders.Snapshot, func(program driver.Program) {
		for i, b := range r.placement.lent {
			r.gl.Bind(shaders.FixedBlocks, b.Range)
			r.gl.Bind(shaders.ListsBinding, r.snapshots[i].Part(0, b.Size))
			r.repeat(program, shaders.Done, 1)
		}
		// NVIDIA's driver lets glBufferSubData overtake a kernel's reads, but not a copy's.
		for i, b := range r.placement.lent {
			r.gl.Copy(r.snapshots[i], 0, b.Buffer.Part(b.Offset, 4))
		}
	})
}

var phaseNames = [...]string{kernel.Screening: "screening", kernel.Linking: "linking", kernel.Tallying: "tallying", kernel.Reporting: "reporting"}

// submit gives a kernel's dispatches a name in profilers, and times them where that is wanted.
func (r *run) submit(k shaders.Kernel, dispatch func(driver.Program)) error {
	program, err := r.program(k)
	if err != nil {
		return err
	}
	name := phaseNames[r.setup.Phase] + ": " + string(k)
	r.gl.Group("bvhcheck "+name, func() {
		if r.job.Profile || r.job.Plan.Resident {
			r.clock.time(r.gl, plan.Pass{Name: name, SharedBytes: r.variant(k).SharedBytes()}, func() { dispatch(program) })
		} else {
			dispatch(program)
		}
	})
	return nil
}

// look decides what follows a submission. Only a state that says Done under this pass's serial counts as done.
func (r *run) look(words []uint32) error {
	before := r.state.Dispatches
	r.state = *(*shaders.State)(unsafe.Pointer(&words[0]))
	r.counters = append(r.counters[:0], words[stateSize/4:]...)
	if r.state.Serial != r.setup.Serial || r.state.Dispatches == before {
		return errors.New("the GPU did not run the kernels that it was given")
	}
	if r.live {
		r.live, r.kept = false, r.state.Sizes[shaders.Done].X != 0
		if !r.kept && (r.state.Stage != shaders.Done || r.state.Cut == r.setup.Serial) {
			return errNotKept
		}
	}
	if r.job.Progress != nil {
		r.job.Progress(phaseNames[r.setup.Phase], float64(r.batch+int(kernel.Bit(r.state.Stage == shaders.Done)))/float64(len(r.placement.batches)))
	}
	switch {
	case r.state.Cut == r.setup.Serial:
		if r.limits.steps /= 4; r.limits.steps == 0 {
			return errors.New("the driver ends a kernel's loops before their time")
		}
		return r.begin()
	case r.state.Stage == shaders.Stalled:
		r.limits.queue = 4 * int(r.setup.QueueRoom)
		return r.begin()
	case r.state.Stage == shaders.Crowded:
		if r.glances() {
			r.crowded, r.limits.glancing = true, false
		} else {
			r.limits.piecemeal = false
		}
		return r.begin()
	case r.state.Stage != shaders.Done:
		r.bind()
		return r.proceed()
	case r.batch+1 < len(r.placement.batches):
		r.batch++
		return r.startBatch()
	}
	return r.then()
}
