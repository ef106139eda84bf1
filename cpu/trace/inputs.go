package trace

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

type waitingNode struct {
	node  uint32
	enter float64
}

// walkIndex grows each box by what rounding may do, so that near misses are found too.
func (s *search) walkIndex(f *frame, structure *kernel.Structure, x *index) {
	s.result.Incomplete = s.result.Incomplete || x.incomplete
	if len(x.nodes) == 0 {
		return
	}
	distance := largest(f.origin)
	f.nodes = append(f.nodes[:0], waitingNode{})
	for len(f.nodes) > 0 && !s.done {
		next := f.nodes[len(f.nodes)-1]
		f.nodes = f.nodes[:len(f.nodes)-1]
		if next.enter > s.to {
			continue
		}
		n := &x.nodes[next.node]
		reach := f.reach(&n.box)
		pad := f.blur(reach) + x.blur*(distance+reach)
		if n.count > 0 {
			for i := n.first; i < n.first+n.count; i++ {
				// Its box is at hand, while its indices and vertices are two misses of the cache away.
				if _, ok := f.crosses(&x.inputs[i].box, pad, s.from, s.to); ok {
					s.input(f, structure, x.inputs[i].input)
				}
			}
			continue
		}
		s.step()
		siblings := len(f.nodes)
		for child := n.first; child < n.first+2; child++ {
			if enter, ok := f.crosses(&x.nodes[child].box, pad, s.from, s.to); ok {
				f.nodes = append(f.nodes, waitingNode{child, enter})
			}
		}
		if pair := f.nodes[siblings:]; len(pair) == 2 && pair[0].enter < pair[1].enter {
			pair[0], pair[1] = pair[1], pair[0]
		}
	}
}

func (s *search) input(f *frame, structure *kernel.Structure, in input) {
	if !s.step() {
		return
	}
	g := structure.Geometry(in.row)
	if g.Type == bvh.Instances {
		g.ReadInstance(structure, in.index, &s.instance)
		to := structure.Resolve(g.FirstTarget, g.Targets, &s.instance)
		to.Whole = true
		s.descend(f, &s.instance, to, g.Index, in.index, false)
	}
	var halves [2]kernel.Primitive
	count := tree.ReadActive(structure, g, in.index, &halves)
	for half := uint32(0); half < count && !s.done; half++ {
		s.meet(f, structure, &halves[half], subject{g.Index, in.index, g.Mask, g.Opaque})
	}
}
