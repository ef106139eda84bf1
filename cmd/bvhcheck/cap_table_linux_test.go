package main

import (
	"fmt"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check/raylog"
)

const (
	kib, mib, gib = 1 << 10, 1 << 20, 1 << 30

	checkHere = "check ."
	checkFile = "check in"
	buildFile = "build in --layout tinybvh -o out"
	rgpFile   = "rgp in"

	realStructure = `{"name":"s%d","layout":"tinybvh","nodes":{"file":"b"},"geometries":[{"type":"triangles","vertices":{"file":"b"}}]},`
	// oneMarker is a GFX11 token that sends a whole marker.
	oneMarker = "\x09\x00\x42\xc3\x06\x00\x00\x00"
	hexLine   = "00 01 02 03 04 05 06 07\n"
)

var (
	nothing   = files()
	buffer    = file("b", 36)
	smallTree = files(buffer, captureOf(text(realStructure, 0)))
	rraHeader = raw(make([]byte, 28))
	gfx11     = raw(uint64(0), uint32(11))
)

func gltfWith(count int, nodes part) part {
	return joined(text(`{"accessors":[{"componentType":5126,"type":"VEC3","count":%d}],`, count),
		text(`"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"nodes":[`), nodes, text(`{"mesh":0}]}`))
}

// refusals has an input just past each limit of docs/limits.md, and the forms of it that cost most.
var refusals = []struct {
	name, line string
	status     int
	want       string
	make       func(inputs)
}{
	{"manifest/size", checkHere, 3, "limit of 512 MiB", file("capture.json", 512*mib+1, text("{ "))},
	{"manifest/size in UTF-16", checkHere, 3, "limit of 512 MiB", file("capture.json", 512*mib+2, raw(wide("{")))},
	{"manifest/converted size", checkHere, 3, "limit of 256 MiB", file("capture.json", 0, raw(wide("{")), repeated("\x28\x67", 256*mib-1))},
	{"manifest/pipe", "check /dev/stdin", 3, "not a regular file", nothing},
	{"manifest/nesting", checkHere, 3, "limit of 64", captureOf(repeated("[", 63))},
	{"manifest/nesting at the end", checkHere, 3, "limit of 64", captureOf(repeated("1234567,", 63*mib), repeated("[", 63))},
	{"manifest/values", checkHere, 3, "limit of 67108864 values", captureOf(repeated("0,", 255*mib))},
	{"manifest/string", checkHere, 3, "limit of 1 MiB", captureOf(text(`{"name":"`), repeated(`\n`, 255*mib), text(`"}`))},
	{"manifest/number", checkHere, 3, "limit of 1 MiB", captureOf(repeated("1", mib+1))},
	{"manifest/structures", checkHere, 3, "limit of 4194304 structures", captureOf(numbered(realStructure, bvh.MaxStructures), text("{}"))},
	{"manifest/structures with a comment and a comma", checkHere, 3, "limit of 4194304 structures",
		captureOf(text("// ours\n"), numbered(realStructure+"\r\n", bvh.MaxStructures+1))},
	{"manifest/structures in UTF-16", checkHere, 3, "limit of 4194304 structures", file("capture.json", 0,
		raw(wide(`{"version":1,"structures":[`)), repeated(wide(`{"name":"s123456","layout":"tinybvh","nodes":{"file":"b.bin"}},`), bvh.MaxStructures+1), raw(wide("]}")))},
	{"manifest/empty structures", checkHere, 3, "limit of 4194304 structures", captureOf(repeated("{},     ", 63*mib))},
	{"manifest/roots", checkHere, 3, "limit of 4194304 structures",
		captureOf(text(`{"name":"s","layout":"three-mesh-bvh","nodes":{"file":"b"},"roots":[`), numbered("%d,", bvh.MaxStructures+1), text("]}"))},
	{"manifest/geometries", checkHere, 3, "limit of 16777216 geometries",
		captureOf(text(`{"name":"s","geometries":[`), repeated(`{"type":"null","opaque":false},`, bvh.MaxGeometries+1), text("]}"))},
	{"manifest/targets", checkHere, 3, "limit of 4194304", captureOf(text(`{"name":"s","geometries":[{"targets":[`), repeated(`"",`, 4*mib+1), text("]}]}"))},
	{"manifest/keys", checkHere, 3, "limit of 65536 keys", captureOf(text(`{"name":"s","buffers":{`), numbered(`"%d":{},`, 16*mib), text("}}"))},
	{"manifest/primitives by stride 0", checkHere, 3, "1073741824 primitives", files(buffer,
		captureOf(text(`{"name":"s","geometries":[{"type":"aabbs","boxes":{"file":"b","stride":0,"count":%d}}]}`, bvh.MaxPrimitives+1)))},
	{"manifest/primitives by a shared buffer", checkHere, 3, "1073741824 primitives", files(file("b", 24*mib),
		captureOf(numbered(`{"name":"s%d","geometries":[{"type":"aabbs","boxes":{"file":"b"}}]},`, kib+1)))},
	{"manifest/scratch by a shared buffer", checkHere, 3, "the limit is 8192", files(file("b", gib),
		captureOf(numbered(`{"name":"s%d","layout":"tinybvh","nodes":{"file":"b"}},`, 4*kib)))},
	{"manifest/buffer", checkHere, 3, "the limit is 17179869183", files(file("b", 16*gib), captureOf(text(realStructure, 0)))},
	{"manifest/small files", checkHere, 3, "limit of 8 GiB", files(holes("b%d", 128*kib+3, 64*kib-1),
		captureOf(numbered(`{"name":"s%[1]d","layout":"tinybvh","nodes":{"file":"b%[1]d"}},`, 128*kib+3)))},
	{"manifest/more files than maps", checkHere, 3, "limit of 8 GiB", files(holes("b%d", 40*kib+1, mib),
		captureOf(numbered(`{"name":"s%[1]d","layout":"tinybvh","nodes":{"file":"b%[1]d"}},`, 40*kib+1)))},
	{"manifest/previous", "check . --previous in", 3, "limit of 512 MiB", files(smallTree, file("in", 512*mib+1, repeated("{ ", 2*kib)))},
	{"manifest/inspect", "inspect .", 3, "the limit is 17179869183", files(file("b", 16*gib), captureOf(text(realStructure, 0)))},
	{"manifest/render", "render . -o out.png", 3, "the limit is 17179869183", files(file("b", 16*gib), captureOf(text(realStructure, 0)))},

	{"description/size", "check b --layout in", 3, "limit of 1 MiB", file("in", mib+1)},
	{"description/pipe", "check b --layout /dev/stdin", 3, "limit of 1 MiB", nothing},
	{"description/size in a capture", checkHere, 3, "limit of 1 MiB", files(file("l.json", 64*gib), captureOf(text(`{"name":"s","layout":"l.json"}`)))},
	{"description/size in a manifest", checkHere, 3, "limit of 1 MiB", captureOf(text(`{"name":"s","layout":{"a":[`), repeated(`"1234567890123",`, 31*mib), text("]}}"))},
	{"description/count", checkHere, 3, "limit of 1024 distinct", captureOf(numbered(`{"name":"s%[1]d","layout":`+description("")+"},", kib+1))},
	{"description/nesting", "check b --layout in", 3, "limit of 64", file("in", 0, repeated("[", mib))},
	{"description/names", "check b --layout in", 3, "the limit is 256", file("in", 0, text(description(numbered(`"v%d":"1",`, 257).String()), 0))},
	{"description/expression", "check b --layout in", 3, "limit of 1000 characters", file("in", 0, text(description(`"v":"`+strings.Repeat("(", 1001)+`",`), 0))},
	{"description/values that double", "check b --layout in", 3, "the limit is 500 operations", file("in", 0, text(doubling(200), 0))},

	{"config/size", "check . --config in", 2, "limit of 1 MiB", file("in", mib+1)},
	{"config/pipe", "check . --config /dev/stdin", 2, "limit of 1 MiB", nothing},
	{"config/nesting in UTF-16", "check . --config in", 2, "limit of 64", file("in", 0, repeated(wide("["), 65))},

	{"hex/size", checkFile, 3, "limit of 16 GiB", file("in", 16*gib+1, repeated(hexLine, kib))},
	{"hex/size in UTF-16", checkFile, 3, "limit of 512 MiB on UTF-16", file("in", 512*mib+2, repeated(wide(hexLine), kib))},
	{"hex/size of a folder", checkHere, 3, "limit of 16 GiB", holes("blas_%d.txt", 17, gib)},
	{"bare/size", "check in --layout tinybvh", 3, "the limit is 17179869183", file("in", 16*gib)},
	{"madmann91/size", checkFile, 3, "the limit is 17179869183", file("in", 8+28*(16*gib/28+1), raw(uint64(16*gib/28+1)))},
	{"tinybvh/size", checkFile, 3, "the limit is 17179869183", file("in", 296+16*gib,
		raw(uint32(1<<24), uint32(1), make([]byte, 32), uint64(1), uint32(16*gib/32), uint32(1)))},
	{"serialized/size", checkFile, 3, "the limit is 17179869183", file("in", 56+16*gib,
		raw(make([]byte, 16), "ANV_RT_BVH_00001", uint64(56+16*gib), uint64(16*gib)))},

	{"rra/chunks", checkFile, 3, "limit of 4194304", rdfFile(0, chunks{name: "RawAccelStruct", count: 4*mib + 1, header: rraHeader})},
	{"rra/decompressed size", checkFile, 3, "limit of 512 MiB", rdfFile(0, chunks{"RawAccelStruct", 1, rraHeader, bomb(27, 4*kib+1), 512*mib + 128*kib})},
	{"rra/decompressed size in the last chunk", checkFile, 3, "limit of 1024 MiB", rdfFile(0,
		chunks{name: "RawAccelStruct", count: 4*mib - 1, header: rraHeader}, chunks{"RawAccelStruct", 1, rraHeader, bomb(27, 1), 2 * gib})},
	{"rra/understated size", checkFile, 3, "more than the 268435456 bytes", rdfFile(0, chunks{"RawAccelStruct", 1, rraHeader, bomb(27, mib), 256 * mib})},
	{"rra/understated size at the limit", checkFile, 3, "more than the 536870912 bytes", rdfFile(0, chunks{"RawAccelStruct", 1, rraHeader, bomb(27, mib), 512 * mib})},
	{"rra/understated size in a large file", checkFile, 3, "more than the 4294967296 bytes", rdfFile(gib, chunks{"RawAccelStruct", 1, rraHeader, bomb(27, mib), 4 * gib})},
	{"rra/window", checkFile, 3, "limit of 128 MiB", rdfFile(0, chunks{"RawAccelStruct", 1, rraHeader, bomb(28, 1), 128 * kib})},

	{"mesh/size", buildFile, 3, "limit of 17179869183 bytes", file("in", 16*gib)},
	{"mesh/pipe", "check . --mesh /dev/stdin", 3, "not a regular file", smallTree},
	{"obj/size", "check . --mesh in", 3, "limit of 17179869183 bytes", files(smallTree, file("in", 16*gib, text("v 0 0 0\n")))},
	{"obj/size in UTF-16", buildFile, 3, "limit of 512 MiB on UTF-16", file("in", 512*mib+2, raw(wide("v 0 0 0\n")))},
	{"obj/line", buildFile, 3, "limit of 4 MiB", file("in", 2*gib, text("v 0 0 0\nf"), repeated(" 1", 2*mib))},
	{"obj/continued line", buildFile, 3, "limit of 4 MiB", file("in", 0, text("v 0 0 0\nf"), repeated(" 1\\\n", 32*mib))},
	{"gltf/size", buildFile, 3, "limit of 512 MiB", file("in", 512*mib+1, text("{ "))},
	{"gltf/size in a GLB", buildFile, 3, "limit of 512 MiB", file("in", 4*gib, raw("glTF", uint32(2), uint32(4*gib-4), uint32(4*gib-24), "JSON{ "))},
	{"gltf/nesting", buildFile, 3, "limit of 64", file("in", 0, text(`{"extras":`), repeated("[", 64))},
	{"gltf/objects", buildFile, 3, "limit of 21364741 objects", file("in", 0, gltfWith(3, repeated("{},", 163*mib)))},
	{"gltf/values", buildFile, 3, "limit of 83623937 values", file("in", 0, text(`{"extras":[`), repeated("0,", 255*mib), text("0]}"))},
	{"gltf/buffers", buildFile, 3, "limit of 131072", file("in", 0, text(`{"buffers":[`), repeated("{},", 128*kib), text("{}]}"))},
	{"gltf/small files", buildFile, 3, "limit of 512 MiB", files(holes("b%d", 8*kib+1, 64*kib-1), file("in", 0,
		text(`{"buffers":[`), numbered(`{"uri":"b%d"},`, 8*kib+1), text(`],"bufferViews":[`), numbered(`{"buffer":%d},`, 8*kib+1),
		text(`],"accessors":[`), numbered(`{"bufferView":%d},`, 8*kib+1),
		text(`],"meshes":[{"primitives":[`), numbered(`{"attributes":{"POSITION":%d}},`, 8*kib+1), text("]}]}")))},
	{"gltf/accessor without data", buildFile, 3, "the scene expands", file("in", 0, gltfWith(12*mib+3*kib, joined()))},
	{"gltf/one mesh in many places", buildFile, 3, "the scene expands", file("in", 0, gltfWith(12*mib, repeated(`{"mesh":0},`, mib-8)))},
	{"gltf/one mesh over a large buffer", buildFile, 3, "more than 1073741824 vertices", files(file("b", 12*gib), file("in", 0,
		text(`{"buffers":[{"uri":"b"}],"bufferViews":[{"byteLength":%d}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],`, int64(12*gib)),
		text(`"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":%d}],"nodes":[{"mesh":0},{"mesh":0}]}`, 384*mib+3)))},

	{"rgp/size", rgpFile, 3, "limit of 4 GiB", file("in", 4*gib+1, profileHeader)},
	{"rgp/pipe", "rgp /dev/stdin", 3, "limit of 512 MiB", nothing},
	{"rgp/decompressed size", rgpFile, 3, "limit of 512 MiB", rdfFile(0, chunks{"SqttData", 1, gfx11, bomb(27, 4*kib+1), 512*mib + 128*kib})},
	{"rgp/markers", rgpFile, 3, "limit of 4194304", rdfFile(0, chunks{"SqttData", 1, gfx11, compressed(repeated(oneMarker, 64*mib)), 512 * mib})},
	{"rgp/markers after padding", rgpFile, 3, "limit of 4194304", rdfFile(0,
		chunks{"SqttData", 1, gfx11, compressed(repeated("\x00", 480*mib-8), repeated(oneMarker, 4*mib+1)), 512 * mib})},
	{"rgp/loads", rgpFile, 3, "limit of 1048576", rdfFile(0, chunks{"COLoadEvent", 1, raw(uint32(512 * mib / 40)), bomb(27, 4*kib), 512 * mib})},
	{"rgp/streams", rgpFile, 3, "limit of 1048576", rdfFile(0, chunks{name: "SqttData", count: 4 * mib, header: gfx11})},
	{"rgp/clock samples", rgpFile, 3, "limit of 1048576", file("in", 0, profileHeader, repeated(profileChunk(6, 16, make([]byte, 16)).String(), mib+1))},
	{"rgp/code objects", rgpFile, 3, "limit of 1048576", file("in", 56+32+gib, profileHeader, profileChunk(9, 16+gib, make([]byte, 12), uint32(gib/4)))},
	{"rgp/shaders", rgpFile, 3, "limit of 524288", rdfFile(mib, chunks{"CodeObject", 4 * kib, joined(), compressed(kernels(64 * kib)), 169 + 64*kib})},
	{"code object/size", rgpFile, 3, "limit of 64 MiB", file("in", 65*mib, codeObject(64*mib+1))},
	{"code object/nesting", rgpFile, 3, "limit of 32", file("in", 0, codeObject(34, repeated("\x91", 34)))},
	{"code object/values", rgpFile, 3, "limit of 4194304", file("in", 0, codeObject(5+6*mib, raw("\xdd\x00\x20\x00\x00"), repeated("\x81\x01\x80", 2*mib)))},
	{"code object/kernels", rgpFile, 3, "limit of 65536", file("in", 0, kernels(4*mib-3))},

	{"ray log/size", "replay . --log in", 3, "limit of 4294967248 bytes", file("in", (raylog.MaxCapacity+1)*raylog.RecordSize)},
	{"ray log/pipe", "replay . --log /dev/stdin", 3, "limit of 512 MiB", nothing},
	{"ray log/counter", "replay . --log b --count in", 3, "limit of 64 KiB", files(buffer, file("in", 64*kib+1))},
	{"ray log/counter from a pipe", "replay . --log b --count /dev/stdin", 3, "limit of 64 KiB", buffer},

	{"flag/cap", "check . --cap 1048577", 2, "from 1 to 1048576", nothing},
	{"flag/threads", "check . --threads 4097", 2, "from 0 to 4096", nothing},
	{"flag/threads of bench", "bench --threads 1,4097", 2, "from 0 to 4096", nothing},
	{"flag/triangles", "bench --triangles 1073741825", 2, "from 1 to 1073741824", nothing},
	{"flag/splits", buildFile + " --splits 32", 2, "from 0 to 31", nothing},
	{"flag/size", "render . -o out.png --size 8193x1", 2, "from 1 to 8192", nothing},
}

// doubling is a description whose count of primitives, written out, has 2^n operations.
func doubling(n int) string {
	values := `"v0":"w",`
	for i := range n {
		values += fmt.Sprintf(`"v%d":"v%d*v%[2]d",`, i+1, i)
	}
	return strings.Replace(description(values), `"count":"n"`, fmt.Sprintf(`"count":"v%d"`, n), 1)
}
