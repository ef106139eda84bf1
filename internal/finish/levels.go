package finish

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// outline is a structure as a node in the graph of instances.
type outline struct {
	// links has one for each place that the structure's instances enter.
	links []link
	// state and need serve the searches of that graph.
	state searchState
	need  uint64
	// deepest is the link behind need, or nil if the structure's own leaves are.
	deepest *link
}

type searchState uint8

const (
	unvisited searchState = iota
	onPath
	done
)

// link is, of the instance leaves that enter one place, the one with the most on the stack.
type link struct {
	to                  kernel.Destination
	address             kernel.Address
	leaf                leafKey
	need                uint32
	geometry, primitive uint32
}

func (f *Finisher) linksOf(structure uint32) *outline {
	if known := f.links[structure]; known != nil {
		return known
	}
	if f.links == nil {
		f.links = make(map[uint32]*outline)
	}
	o := new(outline)
	f.links[structure] = o
	if f.result.Summaries[structure].Flags&kernel.HoldsInstances == 0 {
		return o
	}
	places := make(map[kernel.Destination]int)
	f.walk(structure, func(s *kernel.Structure, step *tree.Step) {
		f.walker.Items(s, step, func(at kernel.Link, item *kernel.Item) {
			if !tree.IsInstance(s, item) {
				return
			}
			instance, to := f.walker.Instance(s, at, item)
			if instance == nil || to.Row == kernel.None || instance.Mask == 0 {
				return
			}
			l := link{to: to, address: instance.Start, leaf: keyOfLeaf(s.Row, at), need: step.Need}
			l.geometry, l.primitive = instanceName(s, item)
			if i, seen := places[to]; !seen {
				places[to], o.links = len(o.links), append(o.links, l)
			} else if l.need > o.links[i].need {
				o.links[i] = l
			}
		})
	})
	return o
}

// search goes depth first through the graph of instances, without recursion. It calls
// loop for each link that closes a cycle, and leave for each structure after its targets.
func (f *Finisher) search(loop func(*kernel.Structure, *link), leave func(*kernel.Structure, *outline)) {
	for _, o := range f.links {
		o.state = unvisited
	}
	type frame struct {
		structure uint32
		next      int
	}
	var path []frame
	for root, summary := range f.result.Summaries {
		if summary.Flags&kernel.HoldsInstances != 0 && f.linksOf(uint32(root)).state == unvisited {
			path = append(path, frame{structure: uint32(root)})
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			s, o := &f.plan.Structures[top.structure], f.linksOf(top.structure)
			o.state = onPath
			if top.next == len(o.links) {
				leave(s, o)
				o.state, path = done, path[:len(path)-1]
				continue
			}
			l := &o.links[top.next]
			top.next++
			switch f.linksOf(l.to.Row).state {
			case unvisited:
				path = append(path, frame{structure: l.to.Row})
			case onPath:
				loop(s, l)
			}
		}
	}
}

// checkNesting finds what a kernel cannot see from one link: cycles through several
// structures, and targets that turn out to hold instances although no header says so.
func (f *Finisher) checkNesting() {
	if !f.result.MayNest() {
		return
	}
	f.search(func(s *kernel.Structure, l *link) {
		if l.to.Row != s.Index && !s.FollowsVulkanOrDXR() {
			f.add(f.linkFault(fault.InstanceCycle, s, l))
		}
	}, func(s *kernel.Structure, o *outline) {
		for i := range o.links {
			target := s.Peer(o.links[i].to.Row)
			if s.FollowsVulkanOrDXR() && target != s && target.Header.Level != kernel.TopLevel && f.flags(target)&kernel.HoldsInstances != 0 {
				f.add(f.linkFault(fault.NestedInstance, s, &o.links[i]))
			}
		}
	})
}

func (f *Finisher) linkFault(code fault.Code, s *kernel.Structure, l *link) Fault {
	found := f.newFault(code, s, l.leaf.at)
	found.Geometry, found.Primitive = l.geometry, l.primitive
	found.Related, found.RelatedHigh = l.address.Low, l.address.High
	return found
}
