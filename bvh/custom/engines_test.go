package custom_test

import (
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// Each function writes the buffers of one of the engines in docs/layouts.

func glslPathTracer(w *world) (structures []bvh.Structure) {
	var nodes, triples, matrices buffer
	var roots []int
	tree := func(root *node, leaf func(*node) vec) map[string]int64 {
		for _, n := range number(root.depthFirst(), len(nodes)/36) {
			if n.isLeaf() {
				nodes.put(n.Box, leaf(n))
			} else {
				nodes.put(n.Box, vec{float32(n.children[0].index), float32(n.children[1].index), 0})
			}
		}
		roots = append(roots, root.index)
		return map[string]int64{"root": int64(root.index)}
	}
	for _, m := range w.models {
		params := tree(buildTree(m.boxes(), 2, 3), func(n *node) vec {
			first := len(triples) / 12
			for _, i := range n.items {
				triples.put(m.indices(i, m.firstVertex))
			}
			return vec{float32(first), float32(len(n.items)), 1}
		})
		params["first_vertex"] = int64(m.firstVertex)
		structures = append(structures, m.structure(params))
	}
	params := tree(buildTree(w.instanceBoxes(), 2, 1), func(n *node) vec {
		return vec{float32(roots[n.items[0]%3]), 1e30, float32(-n.items[0] - 1)}
	})
	for _, m := range w.transforms {
		matrices.put(m.columns())
	}
	return share(append(structures, w.top(params, matrices, 64)), nodes, triples)
}

func radeonRays(w *world) (structures []bvh.Structure) {
	var nodes, faces, shapes buffer
	var roots []int
	tree := func(root *node, leaf func(item int) int) map[string]int64 {
		all := number(root.depthFirst(), len(nodes)/32)
		for _, n := range all {
			item, next := -1, n.index+len(n.depthFirst())
			if n.isLeaf() {
				item = leaf(n.items[0])<<4 | 1
			}
			if next == root.index+len(all) {
				next = -1
			}
			nodes.put(n.Min, float32(item), n.Max, float32(next))
		}
		roots = append(roots, root.index)
		return map[string]int64{"root": int64(root.index)}
	}
	for _, m := range w.models {
		params := tree(buildTree(m.boxes(), 2, 1), func(i int) int {
			faces.put(m.indices(i, m.firstVertex), -1, 0, i)
			return len(faces)/24 - 1
		})
		params["first_vertex"] = int64(m.firstVertex)
		structures = append(structures, m.structure(params))
	}
	params := tree(buildTree(w.instanceBoxes(), 2, 1), func(i int) int {
		shapes.put(i, roots[i%3], -1, 0, w.transforms[i].inverse().rows(), [8]float32{})
		return len(shapes)/112 - 1
	})
	return share(append(structures, w.top(params, shapes, 112)), nodes, faces)
}

func luxCore(w *world) (structures []bvh.Structure) {
	var nodes, transforms, ids buffer
	var roots []int
	tree := func(root *node, leaf func(item int)) map[string]int64 {
		for _, n := range number(root.depthFirst(), len(nodes)/32) {
			if n.isLeaf() {
				leaf(n.items[0])
				nodes.put(uint32(n.index+1) | 1<<31)
			} else {
				nodes.put(n.Box, n.index+len(n.depthFirst()))
			}
			nodes.pad(4)
		}
		roots = append(roots, root.index)
		return map[string]int64{"root": int64(root.index)}
	}
	for k, m := range w.models {
		structures = append(structures, m.structure(tree(buildTree(m.boxes(), 8>>k, 1), func(i int) {
			nodes.put(m.indices(i, 0), 0, i)
			nodes.pad(4)
		})))
	}
	params := tree(buildTree(w.instanceBoxes(), 4, 1), func(i int) {
		nodes.put(roots[i%3], i-1, -1, i)
		nodes.pad(8)
		ids.put(i)
	})
	for _, m := range w.transforms[1:] {
		transforms.put(m.inverse().rows())
	}
	top := w.top(params, ids, 4)
	top.Buffers = map[string]bvh.Buffer{"transforms": transforms.whole()}
	return share(append(structures, top), nodes, nil)
}

// gpuRaytracer takes the function that appends a tree's nodes and returns its root.
func gpuRaytracer(w *world, tree func(nodes *buffer, boxes []bvh.Box, add func(item int) int) int) (structures []bvh.Structure) {
	var nodes, triangles, matrices, targets buffer
	var roots []int
	for _, m := range w.models {
		roots = append(roots, tree(&nodes, m.boxes(), func(i int) int {
			triangles.put(m.edges(i))
			triangles.pad(60)
			return len(triangles)/96 - 1
		}))
		structures = append(structures, m.structure(map[string]int64{"root": int64(roots[len(roots)-1])}))
	}
	root := tree(&nodes, w.instanceBoxes(), func(i int) int {
		if i == 0 {
			matrices.pad(48)
			targets.put(uint32(roots[0]) | 1<<31)
		} else {
			matrices.put(w.transforms[i].inverse())
			targets.put(roots[i%3])
		}
		return len(targets)/4 - 1
	})
	top := w.top(map[string]int64{"root": int64(root)}, matrices, 48)
	top.Buffers = map[string]bvh.Buffer{"roots": targets.whole()}
	return share(append(structures, top), nodes, triangles)
}

// addAll adds a leaf's items, and returns the place of the first.
func addAll(n *node, add func(item int) int) (first int) {
	for k, i := range n.items {
		first = add(i) - k
	}
	return first
}

func gpuRaytracer2(w *world) []bvh.Structure {
	return gpuRaytracer(w, func(nodes *buffer, boxes []bvh.Box, add func(int) int) int {
		root := buildTree(boxes, 2, 2)
		for _, n := range number(root.breadthFirst(), len(*nodes)/32) {
			if n.isLeaf() {
				nodes.put(n.Box, addAll(n, add), len(n.items))
			} else {
				nodes.put(n.Box, n.children[0].index, uint32(n.index%3)<<30)
			}
		}
		return root.index
	})
}

func gpuRaytracer4(w *world) []bvh.Structure {
	return gpuRaytracer(w, func(nodes *buffer, boxes []bvh.Box, add func(int) int) int {
		root := buildTree(boxes, 4, 2)
		if root.isLeaf() {
			root = &node{children: []*node{root}}
		}
		for _, n := range number(slices.DeleteFunc(root.depthFirst(), (*node).isLeaf), len(*nodes)/128) {
			var planes [6][4]float32
			slots := [4][2]int32{{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}}
			for i, child := range n.children {
				for axis := range 3 {
					planes[axis][i], planes[3+axis][i] = child.Min[axis], child.Max[axis]
				}
				slots[i] = [2]int32{int32(child.index + addAll(child, add)), int32(len(child.items))}
			}
			nodes.put(planes, slots)
		}
		return root.index
	})
}

func sebLague(w *world) (structures []bvh.Structure) {
	var nodes, triangles, models buffer
	for _, m := range w.models {
		first := len(triangles) / 72
		structures = append(structures, m.structure(map[string]int64{"first_node": int64(len(nodes) / 32), "first_triangle": int64(first)}))
		for _, n := range number(buildTree(m.boxes(), 2, 4).breadthFirst(), 0) {
			if !n.isLeaf() {
				nodes.put(n.Box, n.children[0].index, -1)
				continue
			}
			nodes.put(n.Box, len(triangles)/72-first, len(n.items))
			for _, i := range n.items {
				triangles.put(m.corners(i), [3]vec{})
			}
		}
	}
	for i, m := range w.transforms {
		params := structures[i%3].Params
		models.put(int(params["first_node"]), int(params["first_triangle"]), m.inverse().columns(), m.columns())
		models.pad(88)
	}
	return append(share(structures, nodes, triangles), w.top(nil, models, 224))
}

func wicked(w *world) []bvh.Structure {
	var nodes, triangles, parents, counter buffer
	var boxes []bvh.Box
	s := bvh.Structure{Name: "scene"}
	for k, transform := range w.transforms[:4] {
		m := w.models[k%3]
		s.Geometries = append(s.Geometries, m.Geometry())
		s.Geometries[k].Transform = (*[12]float32)(&transform)
		for i := range m.boxes() {
			c := m.corners(i)
			c = [3]vec{transform.apply(c[0]), transform.apply(c[1]), transform.apply(c[2])}
			triangles.put(i, k, 0xff, c)
			boxes = append(boxes, boundsOf(c[:]...))
		}
	}
	for _, n := range number(buildTree(boxes, 2, 1).breadthFirst(), 0) {
		if n.isLeaf() {
			nodes.put(n.Min, n.items[0], n.Max, -1)
		} else {
			nodes.put(n.Min, n.children[0].index, n.Max, n.children[1].index)
		}
		parents.put(parentOf(n))
	}
	counter.put(len(boxes))
	nodes.pad(64)
	parents.pad(8)
	triangles.pad(48)
	s.Buffers = map[string]bvh.Buffer{"parents": parents.whole(), "counter": counter.whole()}
	return share([]bvh.Structure{s}, nodes, triangles)
}

func parentOf(n *node) int {
	if n.parent == nil {
		return -1
	}
	return n.parent.index
}

func warp(w *world) []bvh.Structure {
	var lowers, uppers, parents, indices, root, minima, maxima buffer
	boxes := w.models[1].boxes()
	tree := buildTree(boxes, 2, 4)
	all := tree.depthFirst()
	for _, n := range number(slices.Concat(all[5:], all[:5]), 0) {
		parents.put(parentOf(n))
		if !n.isLeaf() {
			lowers.put(n.Min, n.children[0].index)
			uppers.put(n.Max, n.children[1].index)
			continue
		}
		lowers.put(n.Min, uint32(len(indices)/4)|1<<31)
		for _, i := range n.items {
			indices.put(i)
		}
		uppers.put(n.Max, len(indices)/4)
	}
	root.put(tree.index)
	for _, box := range boxes {
		minima.put(box.Min)
		maxima.put(box.Max)
	}
	return share([]bvh.Structure{{
		Name:    "boxes",
		Buffers: map[string]bvh.Buffer{"uppers": uppers.whole(), "parents": parents.whole(), "root": root.whole()},
		Geometries: []bvh.Geometry{{
			Type: bvh.AABBs, Boxes: bvh.NewArray(minima.whole(), bvh.Float32x3, 0), Maxima: bvh.NewArray(maxima.whole(), bvh.Float32x3, 0),
		}},
	}}, lowers, indices)
}

func godot(w *world) []bvh.Structure {
	var nodes, triangles buffer
	m := w.models[1]
	all := buildTree(m.boxes(), 2, 1).depthFirst()
	slices.Reverse(all)
	for _, n := range number(all, 0) {
		nodes.put(n.Min, vec{n.Max[0] - n.Min[0], n.Max[1] - n.Min[1], n.Max[2] - n.Min[2]}, vec{})
		if n.isLeaf() {
			nodes.put(-1, -1, n.items[0])
		} else {
			nodes.put(n.children[0].index, n.children[1].index, -1)
		}
	}
	for i := range m.boxes() {
		triangles.put(vec{}, m.indices(i, 0))
	}
	return share([]bvh.Structure{m.structure(nil)}, nodes, triangles)
}

func bullet(w *world) []bvh.Structure {
	var nodes, grid buffer
	var boxes []bvh.Box
	var words []int
	s := bvh.Structure{Name: "parts"}
	for part, m := range w.models {
		s.Geometries = append(s.Geometries, m.Geometry())
		for i, box := range m.boxes() {
			boxes, words = append(boxes, box), append(words, part<<21|i)
		}
	}
	root := buildTree(boxes, 2, 1)
	var scale vec
	for axis := range 3 {
		scale[axis] = 65533 / (root.Max[axis] - root.Min[axis])
	}
	grid.put(root.Min, 0, root.Max, 0, scale, 0)
	for _, n := range root.depthFirst() {
		var low, high [3]uint16
		for axis := range 3 {
			low[axis] = uint16(math.Floor(float64((n.Min[axis]-root.Min[axis])*scale[axis]))) &^ 1
			high[axis] = uint16(math.Floor(float64((n.Max[axis]-root.Min[axis])*scale[axis]))+1) | 1
		}
		if n.isLeaf() {
			nodes.put(low, high, words[n.items[0]])
		} else {
			nodes.put(low, high, -len(n.depthFirst()))
		}
	}
	s.Buffers = map[string]bvh.Buffer{"grid": grid.whole()}
	return share([]bvh.Structure{s}, nodes, nil)
}
