// Package scenes generates meshes and scenes for the demo, tests and benchmarks.
// The same arguments give the same result.
package scenes

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
)

// Shape generates a mesh of exactly so many triangles, around the origin and about 2 units wide.
type Shape func(triangles int, seed uint64) *mesh.Mesh

type vector [3]float64

func (a vector) plus(b vector, times float64) vector {
	return vector{a[0] + b[0]*times, a[1] + b[1]*times, a[2] + b[2]*times}
}

func (a vector) cross(b vector) vector {
	return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

func (a vector) unit() vector { return vector{}.plus(a, 1/math.Sqrt(a[0]*a[0]+a[1]*a[1]+a[2]*a[2])) }

func (a vector) vertex() [3]float32 { return [3]float32{float32(a[0]), float32(a[1]), float32(a[2])} }

func source(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func inCube(random *rand.Rand) vector {
	return vector{2*random.Float64() - 1, 2*random.Float64() - 1, 2*random.Float64() - 1}
}

// grid returns a sheet of cells, row by row, cut off after so many triangles.
func grid(triangles, columns int, at func(row, column, rows int) vector) *mesh.Mesh {
	rows := max((triangles+2*columns-1)/(2*columns), 1)
	m := &mesh.Mesh{Vertices: make([][3]float32, 0, (rows+1)*(columns+1)), Indices: make([]uint32, 0, 6*rows*columns)}
	for row := range rows + 1 {
		for column := range columns + 1 {
			if row < rows && column < columns {
				near := uint32(len(m.Vertices))
				far := near + uint32(columns) + 1
				m.Indices = append(m.Indices, near, far, near+1, near+1, far, far+1)
			}
			m.Vertices = append(m.Vertices, at(row, column, rows).vertex())
		}
	}
	m.Indices = slices.Clip(m.Indices[:3*triangles])
	return m
}

// Terrain is a height field with y up, indexed row by row.
func Terrain(triangles int, seed uint64) *mesh.Mesh {
	const octaves = 5
	random := source(seed)
	columns := max(int(math.Ceil(math.Sqrt(float64(triangles)/2))), 1)
	cell := 2 / float64(columns)
	// Each octave is a product of two waves, which need computing once a row and once a column.
	var waves [2][octaves][]float64
	for direction := range waves {
		for octave := range octaves {
			frequency, phase := (2+random.Float64())*float64(int(1)<<octave), 2*math.Pi*random.Float64()
			for i := range columns + 1 {
				waves[direction][octave] = append(waves[direction][octave], math.Sin(frequency*cell*float64(i)+phase))
			}
		}
	}
	return grid(triangles, columns, func(row, column, _ int) vector {
		height := 0.1 * cell * random.Float64()
		for octave := range octaves {
			height += 0.2 / float64(int(1)<<octave) * waves[0][octave][row] * waves[1][octave][column]
		}
		return vector{cell*float64(column) - 1, height, cell*float64(row) - 1}
	})
}

// Knot is a tube around a torus knot.
func Knot(triangles int, seed uint64) *mesh.Mesh {
	random := source(seed)
	turns, thickness := float64(3+2*random.IntN(2)), 0.08+0.04*random.Float64()
	curve := func(t float64) vector {
		radius := 0.6 + 0.25*math.Cos(turns*t)
		return vector{radius * math.Cos(2*t), radius * math.Sin(2*t), 0.25 * math.Sin(turns*t)}
	}
	sides := max(int(math.Sqrt(float64(triangles)/32)), 3)
	var centre, across, up vector
	return grid(triangles, sides, func(row, column, rows int) vector {
		if column == 0 {
			t := 2 * math.Pi * float64(row) / float64(max(rows, 3))
			centre = curve(t)
			along := curve(t+0.01).plus(centre, -1).unit()
			across = along.cross(vector{0, 0, 1}).unit()
			up = across.cross(along)
		}
		sin, cos := math.Sincos(2 * math.Pi * float64(column) / float64(sides))
		return centre.plus(across, thickness*cos).plus(up, thickness*sin)
	})
}

// Soup is small triangles that share no vertex, in no order.
func Soup(triangles int, seed uint64) *mesh.Mesh {
	size := 1 / math.Cbrt(float64(triangles))
	return loose(triangles, seed, size, size)
}

// Slivers is long thin triangles at all angles, which only spatial splits bound well.
func Slivers(triangles int, seed uint64) *mesh.Mesh {
	size := 1 / math.Cbrt(float64(triangles))
	return loose(triangles, seed, min(8*size, 1), size/8)
}

func loose(triangles int, seed uint64, length, width float64) *mesh.Mesh {
	random := source(seed)
	m := &mesh.Mesh{Vertices: make([][3]float32, 0, 3*triangles), Indices: make([]uint32, 3*triangles)}
	for range triangles {
		corner := inCube(random)
		m.Vertices = append(m.Vertices,
			corner.vertex(), corner.plus(inCube(random), length).vertex(), corner.plus(inCube(random), width).vertex())
	}
	for i := range m.Indices {
		m.Indices[i] = uint32(i)
	}
	return m
}

// Shuffled is a shape with its triangles in random order.
func Shuffled(shape Shape) Shape {
	return func(triangles int, seed uint64) *mesh.Mesh {
		m := shape(triangles, seed)
		source(seed).Shuffle(triangles, func(i, j int) {
			a, b := (*[3]uint32)(m.Indices[3*i:]), (*[3]uint32)(m.Indices[3*j:])
			*a, *b = *b, *a
		})
		return m
	}
}

// Boxes returns a geometry of small boxes in no order.
func Boxes(n int, seed uint64) bvh.Geometry {
	random, size := source(seed), 1/math.Cbrt(float64(n))
	boxes := make([]bvh.Box, n)
	for i := range boxes {
		corner := inCube(random)
		boxes[i] = bvh.Box{Min: corner.vertex(), Max: corner.plus(inCube(random).plus(vector{2, 2, 2}, 1), size/3).vertex()}
	}
	return bvh.Geometry{Type: bvh.AABBs, Boxes: bvh.ArrayOf(boxes, bvh.AABB)}
}
