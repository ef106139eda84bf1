package mesh

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// maxStatement bounds a line, with those that continue it.
const maxStatement = 4 << 20

// skippedStatements add nothing to a triangle mesh. Any other is an error, since
// skipping a mistyped vertex or face would shift every index after it.
var skippedStatements = strings.Fields(`
	vt vn vp vc vw t p l g o s mg usemtl mtllib usemap maplib
	cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con
	bevel c_interp d_interp lod shadow_obj trace_obj ctech stech`)

var notANumber = regexp.MustCompile(`^(nan(\(\w*\))?|1\.#([qs]nan|ind)0*)$`)

type objParser struct {
	mesh Mesh
	line int
	// A face may name a vertex that comes later, so the highest is tested at the end.
	highest, highestLine int
}

func parseOBJ(text []byte) (*Mesh, error) {
	var p objParser
	var words [][]byte
	size := 0 // of the statement
	for len(text) > 0 {
		var line []byte
		line, text = cutLine(text)
		p.line++
		if size += len(line); size > maxStatement {
			return nil, fmt.Errorf("line %d: the statement is longer than the limit of %d MiB; a mesh must be an OBJ, glTF or GLB file", p.line, maxStatement>>20)
		}
		line = withoutComment(line)
		line, continued := bytes.CutSuffix(bytes.TrimSpace(line), []byte(`\`))
		words = slices.AppendSeq(words, bytes.FieldsSeq(line))
		if len(words) == 0 {
			size = 0
			continue
		}
		if continued && len(text) > 0 && !namesPath(words[0]) {
			continue
		}
		if err := p.statement(words[0], words[1:]); err != nil {
			return nil, fmt.Errorf("line %d: %w", p.line, err)
		}
		words, size = words[:0], 0
	}
	if p.highest > len(p.mesh.Vertices) {
		return nil, fmt.Errorf("line %d: the face uses vertex %d, but the file has %d", p.highestLine, p.highest, len(p.mesh.Vertices))
	}
	return &p.mesh, nil
}

// cutLine ends a line at LF, CRLF or a lone CR. Of one past the limit it returns just enough to show that.
func cutLine(text []byte) (line, rest []byte) {
	head := text[:min(len(text), maxStatement+1)]
	for i, c := range head {
		switch c {
		case '\r':
			return text[:i], bytes.TrimPrefix(text[i+1:], []byte("\n"))
		case '\n':
			return text[:i], text[i+1:]
		}
	}
	return head, nil
}

// withoutComment spares the "1.#INF" and "1.#QNAN" of Microsoft's older printf.
func withoutComment(line []byte) []byte {
	for i, c := range line {
		if c == '#' && !bytes.HasSuffix(line[:i], []byte("1.")) {
			return line[:i]
		}
	}
	return line
}

// namesPath reports whether a final backslash belongs to the statement's
// argument, and so does not join the next line to it.
func namesPath(keyword []byte) bool {
	return string(keyword) == "mtllib" || string(keyword) == "usemtl"
}

func (p *objParser) statement(keyword []byte, args [][]byte) error {
	switch string(keyword) {
	case "v", "V":
		return p.vertex(args)
	case "f", "F", "fo":
		return p.face(args)
	}
	if !slices.Contains(skippedStatements, strings.ToLower(string(keyword))) {
		return fmt.Errorf("unknown OBJ statement %.24q; a mesh must be an OBJ, glTF or GLB file", keyword)
	}
	return nil
}

func (p *objParser) vertex(args [][]byte) error {
	if len(args) < 3 {
		return fmt.Errorf("a vertex needs 3 coordinates; found %d", len(args))
	}
	var position [3]float32
	// A weight or a colour may follow. It is parsed too, to catch two lines run together.
	for i, word := range args {
		value, err := parseCoordinate(word)
		if err != nil {
			return err
		}
		if i < len(position) {
			position[i] = value
		}
	}
	p.mesh.Vertices = append(p.mesh.Vertices, position)
	return nil
}

// parseCoordinate keeps NaN and infinity, in the spellings of each C library:
// they are among the faults that a check is meant to find.
func parseCoordinate(word []byte) (float32, error) {
	value, err := strconv.ParseFloat(string(word), 32)
	if err == nil {
		return float32(value), nil
	}
	switch unsigned := strings.TrimLeft(strings.ToLower(string(word)), "+-"); {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%.40q does not fit a float32", word)
	case strings.HasPrefix(unsigned, "1.#inf") && word[0] == '-':
		return float32(math.Inf(-1)), nil
	case strings.HasPrefix(unsigned, "1.#inf"):
		return float32(math.Inf(1)), nil
	case notANumber.MatchString(unsigned):
		return float32(math.NaN()), nil
	case strings.Contains(unsigned, ","):
		return 0, fmt.Errorf("%.40q is not a number: write a decimal point, and spaces between numbers", word)
	}
	return 0, fmt.Errorf("%.40q is not a number", word)
}

func (p *objParser) face(corners [][]byte) error {
	if len(corners) < 3 {
		return fmt.Errorf("a face needs at least 3 corners; found %d", len(corners))
	}
	var first, previous uint32
	for i, corner := range corners {
		index, err := p.vertexIndex(corner)
		if err != nil {
			return err
		}
		if i == 0 {
			first = index
		} else if i >= 2 {
			p.mesh.Indices = append(p.mesh.Indices, first, previous, index)
		}
		previous = index
	}
	if len(p.mesh.Indices)/3 > bvh.MaxPrimitives {
		return fmt.Errorf("the mesh has more than the limit of %d triangles", bvh.MaxPrimitives)
	}
	return nil
}

// vertexIndex reads v, v/vt, v//vn or v/vt/vn.
func (p *objParser) vertexIndex(corner []byte) (uint32, error) {
	word, _, _ := bytes.Cut(corner, []byte("/"))
	parsed, err := strconv.ParseInt(string(word), 10, 32)
	n, count := int(parsed), len(p.mesh.Vertices)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%.40q is not a vertex index", corner)
	case n == 0:
		return 0, errors.New("the face uses vertex 0, but OBJ counts vertices from 1")
	case n < -count:
		return 0, fmt.Errorf("the face uses vertex %d, but only %d come before it", n, count)
	case n < 0:
		return uint32(count + n), nil
	case n > p.highest:
		p.highest, p.highestLine = n, p.line
	}
	return uint32(n - 1), nil
}
