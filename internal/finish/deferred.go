package finish

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// groupsPerBatch is how many primitives a thread takes at once.
const groupsPerBatch = 64

// hand is one thread's share of the deferred work.
type hand struct {
	*Finisher
	targets *targets
	reader  tree.Reader
	coverer coverer
	group   []*kernel.Deferred
	regions []bounds
	// walkers has one for each level of instances that is being descended.
	walkers  []*tree.Walker
	openings []opening
	descent  descent
	chain    chain
	// fetched only keeps some loads from being optimised away.
	fetched uint32

	escapes []escape
	faults  []Fault
	skipped map[uint32]Omission
}

// finishDeferred checks each primitive or instance together with all of its leaves.
func (f *Finisher) finishDeferred() error {
	if len(f.result.Deferred) == 0 {
		return nil
	}
	order := f.groupDeferred()
	shared := &targets{plan: f.plan, known: make([]atomic.Pointer[target], len(f.plan.Names))}
	var (
		next    atomic.Int64
		threads errgroup.Group
		mu      sync.Mutex
		escapes []escape
	)
	for range min(f.threads, len(order)/groupsPerBatch+1) {
		threads.Go(func() error {
			h := &hand{Finisher: f, targets: shared, skipped: make(map[uint32]Omission)}
			err := mapped.Guard(func() error { return h.work(order, &next) })
			mu.Lock()
			defer mu.Unlock()
			escapes = append(escapes, h.escapes...)
			for _, found := range h.faults {
				f.add(found)
			}
			for structure, omission := range h.skipped {
				f.Skipped[structure] |= omission
			}
			return err
		})
	}
	if err := threads.Wait(); err != nil {
		return err
	}
	f.reportEscapes(escapes)
	return nil
}

// work does the groups that start in each batch that it takes.
func (h *hand) work(order []uint64, next *atomic.Int64) error {
	for {
		end := int(next.Add(groupsPerBatch))
		first := end - groupsPerBatch
		if err := h.ctx.Err(); err != nil || first >= len(order) {
			return err
		}
		// Loads that wait for nothing overlap their cache misses, which the groups would take one by one.
		for _, entry := range order[first:min(end, len(order))] {
			d := &h.result.Deferred[uint32(entry)]
			h.fetched += uint32(d.Kind) + uint32(d.Region.Max[2])
		}
		for i := first; i < min(end, len(order)); i++ {
			if i > 0 && order[i]>>32 == order[i-1]>>32 {
				continue
			}
			h.group = h.group[:0]
			for k := i; k < len(order) && order[k]>>32 == order[i]>>32; k++ {
				h.group = append(h.group, &h.result.Deferred[uint32(order[k])])
			}
			if h.isChained() {
				continue
			}
			slices.SortFunc(h.group, (*kernel.Deferred).Compare)
			if h.group[0].Kind == kernel.Placed {
				h.checkInstance()
			} else {
				h.checkPieces()
			}
		}
	}
}

// identity tells apart primitives that have no id, by all that their leaves say of them.
type identity struct {
	structure, geometry, index, target uint32
	value                              kernel.Matrix
}

// groupDeferred returns group<<32 | place for each entry, sorted by group.
func (f *Finisher) groupDeferred() []uint64 {
	order := make([]uint64, len(f.result.Deferred))
	numbers := make(map[identity]uint32)
	for i := range f.result.Deferred {
		d := &f.result.Deferred[i]
		group := d.ID
		if group == kernel.None {
			key := f.identify(d)
			if group = numbers[key]; group == 0 {
				group = 32*f.plan.IDWords + uint32(len(numbers)) + 1
				numbers[key] = group
			}
		}
		order[i] = uint64(group)<<32 | uint64(i)
	}
	return sortByGroup(order)
}

func (f *Finisher) identify(d *kernel.Deferred) identity {
	s := &f.plan.Structures[d.Row]
	item, _ := f.walker.Item(s, d.Link)
	key := identity{structure: s.Index, geometry: item.Geometry, index: item.Part(d.Part).Index}
	if d.Kind == kernel.Placed {
		if instance, to := f.walker.Instance(s, d.Link, item); instance != nil {
			key.target, key.value = to.Row, instance.Forward
			if !instance.HasForward {
				key.value = instance.Inverse
			}
		}
		if !s.Splits { // each leaf is an instance of its own, however like another
			key.geometry, key.index = d.Link.At.Low(), d.Link.Tag
		}
	} else if p := f.walker.Primitive(s, item, d.Part); p != nil {
		for i, corner := range p.Corner {
			copy(key.value[i][:], corner[:])
		}
	}
	return key
}

// sortByGroup is a radix sort: a split-heavy tree has millions of pieces.
func sortByGroup(order []uint64) []uint64 {
	const digitBits = 11
	if len(order) < 1<<digitBits {
		slices.Sort(order)
		return order
	}
	largest, sorted := slices.Max(order), make([]uint64, len(order))
	for shift := 32; shift < 64 && largest>>shift != 0; shift += digitBits {
		var starts [1<<digitBits + 1]int
		for _, v := range order {
			starts[v>>shift%(1<<digitBits)+1]++
		}
		for digit := range 1 << digitBits {
			starts[digit+1] += starts[digit]
		}
		for _, v := range order {
			start := &starts[v>>shift%(1<<digitBits)]
			sorted[*start] = v
			*start++
		}
		order, sorted = sorted, order
	}
	return order
}

// checkPieces checks that the regions of h.group cover their primitive, or each half of their quad.
func (h *hand) checkPieces() {
	first := h.group[0]
	s := &h.plan.Structures[first.Row]
	if h.flags(s)&kernel.Severed != 0 {
		return // the other pieces may lie behind the link that cannot be followed
	}
	item, _ := h.reader.Item(s, first.Link)
	if g := tree.Input(s, item); g == nil || g.Type != bvh.Quads {
		h.checkCover(s, item, h.group)
		return
	}
	slices.SortStableFunc(h.group, func(a, b *kernel.Deferred) int { return cmp.Compare(a.Part, b.Part) })
	second := slices.IndexFunc(h.group, func(d *kernel.Deferred) bool { return d.Part != h.group[0].Part })
	if second < 0 {
		second = len(h.group)
	}
	for _, half := range [2][]*kernel.Deferred{h.group[:second], h.group[second:]} {
		if len(half) > 0 {
			if item, _ = h.reader.Item(s, half[0].Link); !h.checkCover(s, item, half) {
				return
			}
		}
	}
}

// checkCover reports whether pieces cover their primitive. The item is the first's.
func (h *hand) checkCover(s *kernel.Structure, item *kernel.Item, pieces []*kernel.Deferred) bool {
	if slices.ContainsFunc(pieces, func(d *kernel.Deferred) bool { return d.Kind == kernel.Covered }) {
		return true
	}
	part := pieces[0].Part
	p := h.input(s, item, part)
	if p == nil || p.Grade > kernel.Huge || !p.IsBox && p.IsDegenerate() {
		return true
	}
	ulp, slack := ulpOf(p), widen(p.Slack)
	tolerance := kernel.Mul(coverUlps, ulp)
	slack = point{slack[0] + tolerance, slack[1] + tolerance, slack[2] + tolerance}
	c := &h.coverer
	c.arena, c.boxes, h.regions = c.arena[:0], c.boxes[:0], h.regions[:0]
	for _, d := range pieces {
		region := boundsOf(&d.Region)
		h.regions, c.boxes = append(h.regions, region), append(c.boxes, region.widened(slack))
	}
	if !c.uncovered(c.shapeOf(p)) {
		h.skipped[s.Index] |= CoverTooHard
	}
	if len(c.gaps) == 0 {
		return true
	}
	g := c.widest(h.regions)
	h.escapes = append(h.escapes, escape{
		leaf: pieces[g.nearest], gap: g, slack: slack, ulp: ulp, pieces: uint32(len(pieces)),
		geometry: item.Geometry, primitive: item.Part(part).Index,
	})
	return false
}

// input returns the primitive that the kernels tested: the input where there is one, or else the leaf's copy.
func (h *hand) input(s *kernel.Structure, item *kernel.Item, part uint32) *kernel.Primitive {
	if g := tree.Input(s, item); g != nil && item.Part(part).Index < g.Primitives {
		named := *item
		named.Form = kernel.Reference
		return h.reader.Primitive(s, &named, part)
	}
	return h.reader.Primitive(s, item, part)
}
