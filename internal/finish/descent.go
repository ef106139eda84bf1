package finish

import (
	"slices"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Limits on the levels below one instance, since paths can double with each. The
// descents share nestedInAll entries into further instances, and each has at least nestedEach.
const (
	mostLevels  = 32
	nestedInAll = 1 << 18
	nestedEach  = 256
)

// descent looks for a point of an instance's geometry outside the regions of its
// leaves. It only goes where the target's own boxes do not already fit.
type descent struct {
	*hand
	top     *kernel.Structure
	sharers []opening
	// chain leads from the structure that is being walked, which is last, up to top.
	chain []kernel.Placement
	// entered has the structure at each level of the chain.
	entered [mostLevels]uint32
	nested  int // entries left

	escape escape
	found  bool
}

func (h *hand) descend(s *kernel.Structure, sharers []opening) (escape, bool) {
	d := &h.descent
	*d = descent{hand: h, top: s, sharers: sharers, chain: d.chain[:0], nested: max(nestedEach, nestedInAll/len(h.result.Deferred))}
	h.regions = h.regions[:0]
	for i := range sharers {
		h.regions = append(h.regions, boundsOf(&sharers[i].leaf.Region))
	}
	d.enter(s, &sharers[0].instance, sharers[0].to, sharers[0].start)
	return d.escape, d.found
}

func (d *descent) enter(holder *kernel.Structure, instance *kernel.Instance, to kernel.Destination, start *subtree) {
	target := holder.Peer(to.Row)
	bounds := target.Bounds
	if !bounds.IsFinite() {
		bounds = d.targets.survey(target).bounds
	}
	if _, placed := tree.Forward(instance); !placed || !bounds.IsFinite() {
		return
	}
	level := len(d.chain)
	if level == len(d.walkers) {
		d.walkers = append(d.walkers, new(tree.Walker))
	}
	w := d.walkers[level]
	d.entered[level] = target.Index
	d.chain = append(d.chain, holder.Place(instance, &bounds))
	defer func() { d.chain = d.chain[:level] }()
	if level == 0 && start == nil {
		if c := d.targets.cloud(target); c != nil && c.fits(&d.chain[0], &d.regions[0]) {
			return
		}
	}
	for _, s := range tree.Rows(d.plan, target.Index) {
		visit := func(step *tree.Step) bool {
			if step.Region.IsEmpty() || d.fits(step.Region) {
				return false
			}
			w.Items(s, step, func(link kernel.Link, item *kernel.Item) {
				d.checkItem(w, s, &step.Region, link, item)
				w.Stop = d.found
			})
			return true
		}
		if start != nil {
			w.WalkFrom(s, tree.Step{Link: start.link, Box: start.region, Region: start.region}, visit)
			break
		}
		if w.Walk(s, visit); d.found {
			break
		}
	}
}

// fits reports whether one region holds all of a box of the current level.
func (d *descent) fits(box kernel.Box) bool {
	for level := len(d.chain) - 1; level >= 0; level-- {
		if !box.IsFinite() {
			return false
		}
		box = d.chain[level].Bounds(&box)
	}
	for i := range d.sharers {
		if d.sharers[i].leaf.Region.Cuts(&box) == 0 {
			return true
		}
	}
	return false
}

func (d *descent) checkItem(w *tree.Walker, s *kernel.Structure, region *kernel.Box, link kernel.Link, item *kernel.Item) {
	if tree.IsInstance(s, item) {
		d.enterNested(w, s, link, item)
		return
	}
	for part := uint32(0); part < tree.Parts(s, item) && !d.found; part++ {
		p := w.Primitive(s, item, part)
		if p == nil {
			d.skipped[d.top.Index] |= UnknownShape
		} else if p.Grade <= kernel.Huge {
			d.checkPrimitive(p, region)
		}
	}
}

func (d *descent) enterNested(w *tree.Walker, s *kernel.Structure, link kernel.Link, item *kernel.Item) {
	instance, to := w.Instance(s, link, item)
	if instance == nil || instance.Mask == 0 || to.Row == kernel.None || d.top.FollowsVulkanOrDXR() {
		return
	}
	if to.Row == d.top.Index || slices.Contains(d.entered[:len(d.chain)], to.Row) {
		return // a cycle, which has its own finding
	}
	if d.nested--; d.nested < 0 || len(d.chain) == mostLevels {
		d.skipped[d.top.Index] |= NestingTooDeep
		return
	}
	var start *subtree
	if !to.Whole {
		if start = d.targets.survey(s.Peer(to.Row)).nodeAt(to.Start); start == nil {
			return
		}
	}
	d.enter(s, instance, to, start)
}

// checkPrimitive tests the part of a primitive that the target's own boxes let a ray reach.
func (d *descent) checkPrimitive(p *kernel.Primitive, region *kernel.Box) {
	c := &d.coverer
	c.arena = c.arena[:0]
	part, slack := c.shapeOf(p), widen(p.Slack)
	if reach := p.Bounds(); region.Cuts(&reach) != 0 {
		inside := boundsOf(region)
		if part = c.clip(part, &inside); len(part.points) == 0 {
			return
		}
	}
	if part.isBox {
		part = c.corners(part)
	}
	for level := len(d.chain) - 1; level >= 0; level-- {
		placement, before := &d.chain[level], slack
		for axis, row := range placement.Forward {
			row[3] = 0
			slack[axis] = kernel.ApplyAbs(row, before) + placement.Slack[axis]
		}
		for i, x := range part.points {
			part.points[i] = point{kernel.Apply(placement.Forward[0], x), kernel.Apply(placement.Forward[1], x), kernel.Apply(placement.Forward[2], x)}
		}
	}

	c.boxes = c.boxes[:0]
	for _, region := range d.regions {
		c.boxes = append(c.boxes, region.widened(slack))
	}
	c.gaps = c.gaps[:0]
	if len(c.boxes) > 1 && !p.IsBox && !c.uncovered(part) {
		d.skipped[d.top.Index] |= CoverTooHard
	}
	for _, x := range part.points {
		if !c.holds(&x) {
			c.gaps = append(c.gaps, x)
		}
	}
	if len(c.gaps) > 0 {
		g := c.widest(c.boxes)
		d.escape, d.found = escape{leaf: d.sharers[g.nearest].leaf, gap: g, slack: slack}, true
	}
}

// corners returns the eight corners of a box. They are no polygon.
func (a *arena) corners(box shape) shape {
	first := len(*a)
	for i := range 8 {
		*a = append(*a, point{box.points[i&1][0], box.points[i>>1&1][1], box.points[i>>2][2]})
	}
	return shape{points: (*a)[first:]}
}

func (c *coverer) holds(p *point) bool {
	for i := range c.boxes {
		if _, distance := c.boxes[i].furthest(p); distance <= 0 {
			return true
		}
	}
	return false
}
