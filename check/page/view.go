package page

import (
	"encoding/binary"
	"math"

	"github.com/bvhcheck/bvhcheck/internal/shapes"
)

// space has what is to be seen inside its unit sphere, so that float32 serves for a scene of any size and place.
type space struct {
	centre shapes.Vec
	radius float64
}

// farthest is where points that lie still further out are put.
const farthest = 1e6

type point = [3]float32

func drawable(b shapes.Box) bool { return !b.IsEmpty() && b.IsFinite() }

func spaceAround(b shapes.Box) space {
	switch {
	case !drawable(b):
		return space{radius: 1}
	case b.Size() == 0:
		return space{b.Centre(), 1}
	}
	return space{b.Centre(), b.Size() / 2}
}

func (s space) point(p shapes.Vec) point {
	p = p.Minus(s.centre).Times(1 / s.radius)
	if length := p.Length(); !(length < math.Inf(1)) {
		return point{}
	} else if length > farthest {
		p = p.Times(farthest / length)
	}
	return p.Narrow()
}

// encode returns up to limit triangles, as little-endian float32.
func (s space) encode(polygons []shapes.Polygon, limit int) (data []byte) {
	for _, p := range polygons {
		for i := 2; i < len(p) && limit > 0; i, limit = i+1, limit-1 {
			for _, corner := range [3]shapes.Vec{p[0], p[i-1], p[i]} {
				for _, x := range s.point(corner) {
					data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
				}
			}
		}
	}
	return data
}

func facesOf(list []shapes.Shape) (faces []shapes.Polygon) {
	for i := range list {
		faces = append(faces, list[i].Faces()...)
	}
	return faces
}

// role picks a colour. The style sheet has one for each.
type role string

const (
	guiltyBox   role = "guilty"
	ancestorBox role = "ancestor"
	otherBox    role = "other"
	soundBox    role = "sound"
	missedPart  role = "missed"
	subjectPart role = "subject"
	storedPart  role = "stored"
	witnessRay  role = "ray"
)

// view is one picture. page.js describes its fields.
type view struct {
	Title string `json:"title,omitempty"`
	Story string `json:"story"`
	From  point  `json:"from"`
	Up    point  `json:"up"`

	Mesh       int     `json:"mesh"`
	MeshCentre point   `json:"meshCentre"`
	MeshScale  float32 `json:"meshScale"`
	Near       []byte  `json:"near,omitempty"`
	NearRadius float32 `json:"nearRadius"`

	Solids []solid   `json:"solids,omitempty"`
	Boxes  []box     `json:"boxes,omitempty"`
	Labels []label   `json:"labels,omitempty"`
	Ray    *[2]point `json:"ray,omitempty"`
	Link   *[2]point `json:"link,omitempty"`
	Path   []crumb   `json:"path,omitempty"`

	space
	// limits stand in for the faces of a box that are infinitely far.
	limits shapes.Box
}

type solid struct {
	Role      role   `json:"role"`
	Triangles []byte `json:"triangles"`
}

type box struct {
	Role role  `json:"role"`
	Min  point `json:"min"`
	Max  point `json:"max"`
}

type label struct {
	Role role   `json:"role"`
	Text string `json:"text"`
	// At has the points that it may point to.
	At []point `json:"at"`
}

type crumb struct {
	Role role   `json:"role"`
	Text string `json:"text"`
}

func newView(m *mesh, focus shapes.Box) *view {
	v := &view{Mesh: m.index, space: spaceAround(focus)}
	v.radius = max(v.radius, m.radius/farthest)
	v.MeshCentre, v.MeshScale = v.point(m.centre), float32(m.radius/v.radius)
	from, up := shapes.Viewpoint(m.frame)
	v.From, v.Up = from.Narrow(), up.Narrow()
	reach := shapes.Vec{1, 1, 1}.Times(8 * max(v.radius, m.radius))
	v.limits = shapes.Box{Min: v.centre.Minus(reach), Max: v.centre.Plus(reach)}
	return v
}

// addBox returns the corners that it drew. A box that is inside out is drawn between its faces.
func (v *view) addBox(b shapes.Box, as role) (corners []point) {
	if b.IsEmpty() && !b.IsFinite() {
		return nil
	}
	for axis := range 3 {
		b.Min[axis] = min(max(b.Min[axis], v.limits.Min[axis]), v.limits.Max[axis])
		b.Max[axis] = min(max(b.Max[axis], v.limits.Min[axis]), v.limits.Max[axis])
	}
	ends := [2]point{v.point(b.Min), v.point(b.Max)}
	v.Boxes = append(v.Boxes, box{as, ends[0], ends[1]})
	for i := range 8 {
		corners = append(corners, point{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]})
	}
	return corners
}

func (v *view) addSolid(polygons []shapes.Polygon, as role, limit int) {
	if data := v.encode(polygons, limit); len(data) > 0 {
		v.Solids = append(v.Solids, solid{as, data})
	}
}

func (v *view) addLabel(as role, text string, at ...point) {
	if len(at) > 0 {
		v.Labels = append(v.Labels, label{as, text, at})
	}
}
