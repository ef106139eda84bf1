package mesh

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/bvhcheck/bvhcheck/internal/allocs"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

const squareOBJ = "# a square\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0.5\nf 1 2 3\nf 1 3 4\n"

var square = &Mesh{
	Vertices: [][3]float32{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0.5}},
	Indices:  []uint32{0, 1, 2, 0, 2, 3},
}

func noFiles(string) ([]byte, error) { return nil, fs.ErrNotExist }

func TestOBJAsPeopleWriteIt(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(squareOBJ)
	require.NoError(t, err)
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(squareOBJ) }
	for name, text := range map[string]string{
		"clean":           squareOBJ,
		"byte-order mark": "\ufeff" + squareOBJ,
		"UTF-16":          utf16,
		"UTF-16, no mark": utf16[2:],
		"Latin-1":         "o caf\xe9\n" + squareOBJ,
		"CRLF":            with("\n", "\r\n"),
		"CR":              with("\n", "\r"),
		"tabs":            with(" ", " \t"),
		"no last newline": strings.TrimSpace(squareOBJ),
		"comments":        with("\n", " # note\n"),
		"polygon":         with("f 1 2 3\nf 1 3 4", "f 1 2 3 4"),
		"negative":        with("f 1 3 4", "f -4 -2 -1"),
		"attributes":      with("f 1 2 3", "vt 0 0\nvn 0 0 1\ns off\nf 1/1 2//1 3/1/1"),
		"colours":         with("0.5", "+5E-1 1 0 0"),
		"continued":       with("f 1 2 3", "f 1 \\\n 2 3"),
		"folder":          "mtllib C:\\materials\\\n" + with("# a square\n", ""),
		"faces first":     "f 1 2 3\n" + with("f 1 2 3\n", ""),
	} {
		m, err := parse([]byte(text), noFiles)
		require.NoError(t, err, name)
		assert.Equal(t, square, m, name)
	}
}

func TestOBJKeepsBadCoordinates(t *testing.T) {
	m, err := parse([]byte("v nan -nan(ind) 1.#QNAN0\nv inf -1.#INF00 1.#INF\nf 1 2 2"), noFiles)
	require.NoError(t, err)
	for _, x := range m.Vertices[0] {
		assert.True(t, math.IsNaN(float64(x)))
	}
	inf := float32(math.Inf(1))
	assert.Equal(t, [3]float32{inf, -inf, inf}, m.Vertices[1])
}

func TestOBJErrors(t *testing.T) {
	for line, want := range map[string]string{
		"v 1 2":           "line 8: a vertex needs 3",
		"v 0,5 1 2":       "decimal point",
		"v 1e39 0 0":      "does not fit a float32",
		"v 0 0 0 v 1 1 1": `"v" is not a number`,
		"f 1 2":           "at least 3 corners",
		"f 0 1 2":         "counts vertices from 1",
		"f 1 2 5\ng x":    "line 8: the face uses vertex 5, but the file has 4",
		"f 1 2 -5":        "only 4 come before it",
		"f 1 2 x":         "not a vertex index",
		"vv 1 2 3":        `line 8: unknown OBJ statement "vv"`,
	} {
		_, err := parse([]byte(squareOBJ+line), noFiles)
		assert.ErrorContains(t, err, want, line)
	}
	_, err := parse(nil, noFiles)
	assert.ErrorContains(t, err, "no triangles")
}

func squareDocument() *gltf.Document {
	doc := gltf.NewDocument()
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{
		Attributes: gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(doc, square.Vertices)},
		Indices:    new(modeler.WriteIndices(doc, []uint16{0, 1, 2, 0, 2, 3})),
	}}}}
	doc.Nodes = []*gltf.Node{{Mesh: new(0)}}
	doc.Scenes[0].Nodes = []int{0}
	return doc
}

func glb(t testing.TB, doc *gltf.Document) []byte {
	var out bytes.Buffer
	require.NoError(t, gltf.NewEncoder(&out).Encode(doc))
	return out.Bytes()
}

func TestGLTF(t *testing.T) {
	primitive := func(d *gltf.Document) *gltf.Primitive { return d.Meshes[0].Primitives[0] }
	for name, c := range map[string]struct {
		change   func(*gltf.Document)
		vertices [][3]float32
		indices  []uint32
	}{
		"plain":     {func(*gltf.Document) {}, square.Vertices, square.Indices},
		"no scenes": {func(d *gltf.Document) { d.Scenes, d.Scene = nil, nil }, square.Vertices, square.Indices},
		"no nodes":  {func(d *gltf.Document) { d.Scenes, d.Scene, d.Nodes = nil, nil, nil }, square.Vertices, square.Indices},
		"strip": {func(d *gltf.Document) { primitive(d).Mode, primitive(d).Indices = gltf.PrimitiveTriangleStrip, nil },
			square.Vertices, []uint32{0, 1, 2, 1, 3, 2}},
		"fan": {func(d *gltf.Document) { primitive(d).Mode, primitive(d).Indices = gltf.PrimitiveTriangleFan, nil },
			square.Vertices, []uint32{1, 2, 0, 2, 3, 0}},
		"shared positions and lines": {func(d *gltf.Document) {
			lines := &gltf.Primitive{Attributes: primitive(d).Attributes, Mode: gltf.PrimitiveLines}
			d.Meshes[0].Primitives = append(d.Meshes[0].Primitives, lines, primitive(d))
		}, square.Vertices, slices.Repeat(square.Indices, 2)},
		"nested transforms": {func(d *gltf.Document) {
			// The quaternion takes x to y, y to z and z to x.
			d.Nodes = []*gltf.Node{
				{Children: []int{1}, Matrix: [16]float64{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1}},
				{Mesh: new(0), Rotation: [4]float64{.5, .5, .5, .5}, Scale: [3]float64{2, 3, 4}, Translation: [3]float64{0, 0, 1}},
			}
		}, [][3]float32{{10, 0, 1}, {10, 2, 1}, {10, 2, 4}, {12, 0, 4}}, square.Indices},
		"mirrored": {func(d *gltf.Document) { d.Nodes[0].Scale = [3]float64{1, 1, -1} },
			[][3]float32{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, -0.5}}, []uint32{0, 2, 1, 0, 3, 2}},
		"quantized": {func(d *gltf.Document) {
			a := modeler.WriteAccessor(d, gltf.TargetArrayBuffer, [][3]int16{{0, 0, 0}, {32767, 0, 0}, {0, -32768, 0}, {0, 0, 32767}})
			d.Accessors[a].Normalized, primitive(d).Attributes[gltf.POSITION] = true, a
		}, [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 0, 1}}, square.Indices},
		"sparse": {func(d *gltf.Document) {
			d.Accessors[0].Sparse = &gltf.Sparse{
				Count:   1,
				Indices: gltf.SparseIndices{BufferView: 1, ByteOffset: 2, ComponentType: gltf.ComponentUshort},
				Values:  gltf.SparseValues{BufferView: 0, ByteOffset: 36},
			}
		}, [][3]float32{{0, 0, 0}, {0, 1, 0.5}, {1, 1, 0}, {0, 1, 0.5}}, square.Indices},
	} {
		doc := squareDocument()
		c.change(doc)
		m, err := parse(glb(t, doc), noFiles)
		require.NoError(t, err, name)
		assert.Equal(t, &Mesh{c.vertices, c.indices}, m, name)
	}
}

func TestDamagedGLTF(t *testing.T) {
	for want, change := range map[string]func(*gltf.Document){
		"its own ancestor":           func(d *gltf.Document) { d.Nodes[0].Children = []int{0} },
		"there is no node 7":         func(d *gltf.Document) { d.Scenes[0].Nodes = []int{7} },
		"there is no mesh -1":        func(d *gltf.Document) { d.Nodes[0].Mesh = new(-1) },
		"uses vertex 3":              func(d *gltf.Document) { d.Accessors[0].Count = 3 },
		"a multiple of 3":            func(d *gltf.Document) { d.Accessors[1].Count = 5 },
		"do not fit the 48 bytes":    func(d *gltf.Document) { d.Accessors[0].Count = 5 },
		"does not fit a buffer":      func(d *gltf.Document) { d.BufferViews[0].ByteOffset = math.MaxInt },
		"which is the limit":         func(d *gltf.Document) { d.Accessors[0].BufferView, d.Accessors[0].Count = nil, 1<<30 },
		"export the mesh without it": func(d *gltf.Document) { d.ExtensionsRequired = []string{"KHR_draco_mesh_compression"} },
		"the scene expands": func(d *gltf.Document) {
			d.Accessors[0].BufferView, d.Accessors[0].Count = nil, 1<<16
			for i := range 1000 {
				d.Nodes, d.Scenes[0].Nodes = append(d.Nodes, d.Nodes[0]), append(d.Scenes[0].Nodes, i+1)
			}
		},
	} {
		doc := squareDocument()
		change(doc)
		_, err := parse(glb(t, doc), noFiles)
		assert.ErrorContains(t, err, want)
	}
	whole := glb(t, squareDocument())
	for size := range whole {
		_, err := parse(whole[:size], noFiles)
		assert.Error(t, err, "cut to %d bytes", size)
	}
}

func TestPastALimitComesACheapRefusal(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a hole in a file takes its size on the disk")
	}
	dataless := `{"accessors": [{"componentType": 5126, "type": "VEC3", "count": 12000000}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],`
	for want, c := range map[string]struct {
		text string
		size int64 // with a hole after the text
	}{
		"the scene expands":         {text: dataless + `"nodes": [{"mesh": 0}, {"mesh": 0}]}`},
		"limit of 1048576 objects":  {text: `{"nodes": [` + strings.Repeat("{},", 1<<20) + `]}`},
		"limit of 512 MiB":          {"{ ", textfile.MaxJSONSize + 1},
		"limit of 512 MiB on UTF-1": {"v\x00", textfile.MaxWide + 2},
		"line 2: the statement is":  {"v 0 0 0\nf 1", 3 << 30},
	} {
		path := filepath.Join(t.TempDir(), "mesh")
		require.NoError(t, os.WriteFile(path, []byte(c.text), 0o666))
		require.NoError(t, os.Truncate(path, max(c.size, int64(len(c.text)))))
		assert.Less(t, allocs.Bytes(func() {
			_, err := Load(path)
			assert.ErrorContains(t, err, want)
		}), 8<<20, want)
	}
}

func triangleGLTF(uri string) (text, buffer []byte) {
	buffer, _ = binary.Append(nil, binary.LittleEndian, square.Vertices[:3])
	if uri == "" {
		uri = "data:application/gltf-buffer;base64," + base64.StdEncoding.EncodeToString(buffer)
	}
	return fmt.Appendf(nil, `{"buffers": [{"uri": %q, "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]}`, uri), buffer
}

func TestANameInLatin1(t *testing.T) {
	text, _ := triangleGLTF("")
	m, err := parse(bytes.Replace(text, []byte(`"primitives"`), []byte("\"name\": \"caf\xe9\", \"primitives\""), 1), noFiles)
	require.NoError(t, err)
	assert.Equal(t, square.Vertices[:3], m.Vertices)
}

func TestADocumentMayHaveManyObjectsOfAnOrdinarySize(t *testing.T) {
	text, _ := triangleGLTF("")
	views := strings.Repeat(`{"buffer":0,"byteLength":36},`, 1<<20)
	_, err := parse(bytes.Replace(text, []byte(`{"buffers"`), []byte(`{"unread": [`+views+`{}], "buffers"`), 1), noFiles)
	require.NoError(t, err)
}

func TestManyBuffers(t *testing.T) {
	text, _ := triangleGLTF("")
	with := func(n int) []byte {
		return bytes.Replace(text, []byte(`36}], "bufferViews"`), []byte("36}"+strings.Repeat(",{}", n-1)+`], "bufferViews"`), 1)
	}
	_, err := parse(with(maxBuffers), noFiles)
	require.NoError(t, err)
	_, err = parse(with(maxBuffers+1), noFiles)
	assert.ErrorContains(t, err, "limit of 131072")
}

func TestFilesAfterTheLastMapAreCopiedUpToALimit(t *testing.T) {
	path, content := filepath.Join(t.TempDir(), "buffer"), bytes.Repeat([]byte{7}, 1<<20)
	require.NoError(t, os.WriteFile(path, content, 0o666))
	files := openFiles{maps: make([]*mapped.File, maxMaps), copied: maxCopied - 1<<20}
	data, err := files.load(path, os.Stat, os.Open)
	require.NoError(t, err)
	assert.Equal(t, content, data)
	_, err = files.load(path, os.Stat, os.Open)
	assert.ErrorContains(t, err, "limit of 512 MiB")
}

func TestBuffersStayInTheFolder(t *testing.T) {
	outside := t.TempDir()
	folder := filepath.Join(outside, "model")
	require.NoError(t, os.MkdirAll(filepath.Join(folder, "data"), 0o755))
	_, buffer := triangleGLTF("")
	require.NoError(t, os.WriteFile(filepath.Join(outside, "other.bin"), buffer, 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "data", "é 1.bin"), buffer, 0o644))
	_ = os.Symlink(filepath.Join(outside, "other.bin"), filepath.Join(folder, "link.bin")) // Windows may refuse

	for uri, allowed := range map[string]bool{
		"": true, "data/%C3%A9%201.bin": true, `.\data\é 1.bin`: true,
		"../other.bin": false, "%2e%2e/other.bin": false, filepath.Join(outside, "other.bin"): false, "link.bin": false, "data": false,
	} {
		text, _ := triangleGLTF(uri)
		path := filepath.Join(folder, "model.txt")
		require.NoError(t, os.WriteFile(path, text, 0o644))
		m, err := Load(path)
		if !allowed {
			assert.ErrorContains(t, err, "buffer 0", uri)
			continue
		}
		require.NoError(t, err, uri)
		assert.Equal(t, square.Vertices[:3], m.Vertices)
	}
}

func FuzzParse(f *testing.F) {
	text, _ := triangleGLTF("")
	f.Add(text)
	f.Add([]byte(squareOBJ))
	f.Add(glb(f, squareDocument()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := parse(data, noFiles); err == nil {
			require.Zero(t, len(m.Indices)%3)
			require.Less(t, int(slices.Max(m.Indices)), len(m.Vertices))
		}
	})
}
