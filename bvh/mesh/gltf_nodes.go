package mesh

import (
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"
)

// affine is three rows of a transform.
type affine [3][4]float64

var identity = affine{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}

// placement is one use of a mesh.
type placement struct {
	mesh      int
	transform affine
}

// placements walks the default scene, parents first. A document without scenes
// is a library: all its root nodes are taken, or without nodes, all its meshes.
func (r *gltfReader) placements() ([]placement, error) {
	var placements []placement
	if len(r.doc.Nodes) == 0 && len(r.doc.Scenes) == 0 {
		for i := range r.doc.Meshes {
			placements = append(placements, placement{i, identity})
		}
		return placements, nil
	}
	roots, err := r.roots()
	if err != nil {
		return nil, err
	}
	type visit struct {
		nodes  []int
		parent affine
	}
	placements = slices.Grow(placements, len(r.doc.Nodes))
	seen := make([]bool, len(r.doc.Nodes))
	for stack := []visit{{roots, identity}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.nodes) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		index := top.nodes[0]
		top.nodes = top.nodes[1:]
		node, err := item(r.doc.Nodes, "node", index)
		if err != nil {
			return nil, err
		}
		if seen[index] {
			return nil, fmt.Errorf("node %d has several parents, or is its own ancestor", index)
		}
		seen[index] = true
		transform := top.parent.times(localTransform(node))
		if node.Mesh != nil && node.Skin != nil {
			// Joints place a skinned mesh, and its node does not. It stays in its bind pose.
			placements = append(placements, placement{*node.Mesh, identity})
		} else if node.Mesh != nil {
			placements = append(placements, placement{*node.Mesh, transform})
		}
		stack = append(stack, visit{node.Children, transform})
	}
	return placements, nil
}

func (r *gltfReader) roots() ([]int, error) {
	if len(r.doc.Scenes) > 0 {
		index := 0
		if r.doc.Scene != nil {
			index = *r.doc.Scene
		}
		scene, err := item(r.doc.Scenes, "scene", index)
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	isChild := map[int]bool{}
	for _, node := range r.doc.Nodes {
		if node != nil {
			for _, child := range node.Children {
				isChild[child] = true
			}
		}
	}
	var roots []int
	for i := range r.doc.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

func localTransform(node *gltf.Node) affine {
	if m := node.MatrixOrDefault(); m != gltf.DefaultMatrix {
		return affine{{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}
	}
	q, s, t := node.RotationOrDefault(), node.Scale, node.Translation
	x, y, z, w := q[0], q[1], q[2], q[3]
	return affine{
		{(1 - 2*(y*y+z*z)) * s[0], 2 * (x*y - z*w) * s[1], 2 * (x*z + y*w) * s[2], t[0]},
		{2 * (x*y + z*w) * s[0], (1 - 2*(x*x+z*z)) * s[1], 2 * (y*z - x*w) * s[2], t[1]},
		{2 * (x*z - y*w) * s[0], 2 * (y*z + x*w) * s[1], (1 - 2*(x*x+y*y)) * s[2], t[2]},
	}
}

func (a affine) times(b affine) affine {
	var product affine
	for i, row := range a {
		for j := range row {
			product[i][j] = row[0]*b[0][j] + row[1]*b[1][j] + row[2]*b[2][j]
		}
		product[i][3] += row[3]
	}
	return product
}

func (a affine) mirrors() bool {
	return a[0][0]*(a[1][1]*a[2][2]-a[1][2]*a[2][1])-
		a[0][1]*(a[1][0]*a[2][2]-a[1][2]*a[2][0])+
		a[0][2]*(a[1][0]*a[2][1]-a[1][1]*a[2][0]) < 0
}

// appendTo adds the placed mesh to world. A mirror image keeps its front faces.
func (p placement) appendTo(world, local *Mesh) {
	base := uint32(len(world.Vertices))
	world.Vertices = append(world.Vertices, local.Vertices...)
	if p.transform != identity { // even the identity would spread a NaN to the other axes
		for i, v := range local.Vertices {
			for axis, row := range p.transform {
				world.Vertices[int(base)+i][axis] = float32(row[0]*float64(v[0]) + row[1]*float64(v[1]) + row[2]*float64(v[2]) + row[3])
			}
		}
	}
	second, third := 1, 2
	if p.transform.mirrors() {
		second, third = 2, 1
	}
	for corners := range slices.Chunk(local.Indices, 3) {
		world.Indices = append(world.Indices, base+corners[0], base+corners[second], base+corners[third])
	}
}
