// Package codeobject reads and writes the ELF files in which an RGP capture
// keeps its shaders, with the metadata that tells their stages and resources.
//
// [Parse] reads PAL metadata of versions 2 and 3, as Mesa and LLVM write it,
// and HSA metadata. [Object.MarshalBinary] writes what Mesa writes.
package codeobject

import (
	"fmt"
	"strconv"
)

// Object is one code object.
type Object struct {
	Target Target `json:"target"`
	// Hash is the driver's hash of the pipeline. HSA code objects have none.
	Hash [2]Hash `json:"hash,omitzero"`
	// Shaders maps the API's stages to the hardware's.
	Shaders []Shader `json:"shaders,omitempty"`
	// Stages holds the hardware stages. Each kernel of an HSA code object is one on [CS].
	Stages []Stage `json:"stages"`
	// Functions holds the shaders of a ray tracing pipeline or library.
	Functions []Function `json:"functions,omitempty"`
}

// Shader is an API stage and the hardware stages that run it.
type Shader struct {
	Stage    MesaStage       `json:"api"`
	Hardware []HardwareStage `json:"hardware"`
	Hash     [2]Hash         `json:"hash,omitzero"`
}

// Resources is what a stage or a function occupies.
type Resources struct {
	SGPRs   uint32 `json:"sgpr_count"`
	VGPRs   uint32 `json:"vgpr_count"`
	Scratch uint32 `json:"scratch_size"` // bytes
	// LDS is the size of the shared memory in bytes, or nil if it is not recorded.
	LDS *uint32 `json:"lds_size,omitempty"`
}

// Stage is the program on one hardware stage.
type Stage struct {
	Hardware HardwareStage `json:"hardware"`
	// EntryPoint is the program's symbol. If it is empty, the usual one is written.
	EntryPoint string `json:"entry_point,omitempty"`
	Resources
	WavefrontSize uint32 `json:"wavefront_size,omitempty"`
	// Code is the machine code to write. [Parse] leaves it nil.
	Code []byte `json:"-"`
}

// Function is a ray tracing shader. To give it code, name it as a stage's entry point.
type Function struct {
	Name string `json:"name"`
	// Subtype is RayGeneration, ClosestHit, Miss, Callable, Traversal or Unknown in RADV's files.
	Subtype string  `json:"subtype,omitempty"`
	Hash    [2]Hash `json:"hash,omitzero"`
	Resources
	StackSize uint32 `json:"stack_size"` // bytes
}

// Hash is 64 bits of a hash. It is hexadecimal text in JSON, whose readers may round large numbers.
type Hash uint64

// String returns "0x" and 16 digits.
func (h Hash) String() string { return fmt.Sprintf("0x%016x", uint64(h)) }

// MarshalText implements [encoding.TextMarshaler].
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (h *Hash) UnmarshalText(text []byte) error {
	value, err := strconv.ParseUint(string(text), 0, 64)
	*h = Hash(value)
	return err
}

// Target is a GPU by LLVM's name for it, such as "gfx1100". An unknown one is
// its number in the ELF header, such as "0x7f".
type Target string

// targets follows LLVM's EF_AMDGPU_MACH values.
var targets = map[uint8]Target{
	0x28: "gfx801", 0x29: "gfx802", 0x2a: "gfx803", 0x3c: "gfx805", 0x2b: "gfx810",
	0x2c: "gfx900", 0x2d: "gfx902", 0x2e: "gfx904", 0x2f: "gfx906", 0x30: "gfx908", 0x31: "gfx909",
	0x3f: "gfx90a", 0x32: "gfx90c", 0x4c: "gfx942", 0x4f: "gfx950",
	0x33: "gfx1010", 0x34: "gfx1011", 0x35: "gfx1012", 0x42: "gfx1013",
	0x36: "gfx1030", 0x37: "gfx1031", 0x38: "gfx1032", 0x39: "gfx1033", 0x3e: "gfx1034", 0x3d: "gfx1035", 0x45: "gfx1036",
	0x41: "gfx1100", 0x46: "gfx1101", 0x47: "gfx1102", 0x44: "gfx1103", 0x43: "gfx1150", 0x4a: "gfx1151",
	0x48: "gfx1200", 0x4e: "gfx1201",
}

func targetOf(machine uint8) Target {
	if target, ok := targets[machine]; ok {
		return target
	}
	return Target(fmt.Sprintf("%#02x", machine))
}

func (t Target) machine() (number uint8, known bool) {
	for number, target := range targets {
		if target == t {
			return number, true
		}
	}
	return 0, false
}

// MaxLDS returns the bytes of LDS that a workgroup can have, or 0 for an unknown target.
func (t Target) MaxLDS() uint32 {
	if _, known := t.machine(); !known {
		return 0
	}
	if t == "gfx950" {
		return 160 << 10
	}
	return 64 << 10
}
