package codeobject

import (
	"bytes"
	"cmp"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/vmihailenco/msgpack/v5"
)

const codeAlignment = 256

// MarshalBinary returns the object as an ELF file with PAL metadata 2.1. It
// refuses a shader that is mapped to a hardware stage that cannot run it.
func (o *Object) MarshalBinary() ([]byte, error) {
	machine, known := o.Target.machine()
	if !known {
		return nil, fmt.Errorf("unknown target %q: it should be a name such as gfx1100", o.Target)
	}
	if err := o.validate(); err != nil {
		return nil, err
	}
	note, err := o.note()
	if err != nil {
		return nil, err
	}

	const strtabIndex, textIndex = 1, 2
	var names, text []byte
	name := func(s string) uint32 {
		names = append(append(names, s...), 0)
		return uint32(len(names) - len(s) - 1)
	}
	name("")
	symbols := []elf.Sym64{{}}
	for _, stage := range o.Stages {
		symbols = append(symbols, elf.Sym64{
			Name: name(stage.entryPoint()), Info: elf.ST_INFO(elf.STB_LOCAL, elf.STT_FUNC),
			Shndx: textIndex, Value: uint64(len(text)), Size: uint64(len(stage.Code)),
		})
		text = pad(append(text, stage.Code...), codeAlignment)
	}
	sections := []elf.Section64{
		{},
		{Name: name(".strtab"), Type: uint32(elf.SHT_STRTAB)},
		{Name: name(".text"), Type: uint32(elf.SHT_PROGBITS), Flags: uint64(elf.SHF_ALLOC | elf.SHF_EXECINSTR), Addralign: codeAlignment},
		{Name: name(".symtab"), Type: uint32(elf.SHT_SYMTAB), Link: strtabIndex, Info: uint32(len(symbols)), Addralign: 8, Entsize: symbolSize},
		{Name: name(".note"), Type: uint32(elf.SHT_NOTE), Addralign: 4},
	}

	// Mesa aligns nothing in the file, but stricter readers want what the section headers promise.
	file := make([]byte, headerSize)
	for i, content := range [][]byte{names, text, encode(symbols), note} {
		section := &sections[i+1]
		file = pad(file, max(1, int(section.Addralign)))
		section.Off, section.Size = uint64(len(file)), uint64(len(content))
		file = append(file, content...)
	}
	file = pad(file, 8)
	copy(file, encode(elf.Header64{
		Ident: [16]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT), palABI},
		Type:  uint16(elf.ET_REL), Machine: uint16(elf.EM_AMDGPU), Version: uint32(elf.EV_CURRENT), Flags: uint32(machine),
		Ehsize: headerSize, Shoff: uint64(len(file)), Shentsize: sectionSize, Shnum: uint16(len(sections)), Shstrndx: strtabIndex,
	}))
	return append(file, encode(sections)...), nil
}

func (o *Object) validate() error {
	hardware := map[HardwareStage]bool{}
	for _, stage := range o.Stages {
		switch {
		case !slices.Contains(hardwareStages, stage.Hardware):
			return fmt.Errorf("unknown hardware stage %q", stage.Hardware)
		case hardware[stage.Hardware]:
			return fmt.Errorf("hardware stage %s is given twice", stage.Hardware)
		case strings.Contains(stage.EntryPoint, "\x00"):
			return fmt.Errorf("the entry point %q holds a NUL", stage.EntryPoint)
		}
		hardware[stage.Hardware] = true
	}
	api := map[MesaStage]bool{}
	for _, shader := range o.Shaders {
		switch stage, misplaced := shader.Misplaced(); {
		case len(shader.Hardware) == 0:
			return fmt.Errorf("the %s shader has no hardware stage", shader.Stage)
		case misplaced:
			return fmt.Errorf("the %s shader cannot run on hardware stage %q", shader.Stage, stage)
		case api[shader.Stage.recorded()]:
			return fmt.Errorf("two shaders would be recorded as %s: each needs a code object of its own", shader.Stage)
		}
		api[shader.Stage.recorded()] = true
	}
	functions := map[string]bool{}
	for _, function := range o.Functions {
		if functions[function.Name] {
			return fmt.Errorf("function %q is given twice", function.Name)
		}
		functions[function.Name] = true
	}
	return nil
}

func (s *Stage) entryPoint() string {
	return cmp.Or(s.EntryPoint, "_amdgpu_"+string(s.Hardware)+"_main")
}

func (o *Object) note() ([]byte, error) {
	var packed bytes.Buffer
	encoder := msgpack.NewEncoder(&packed)
	encoder.SetSortMapKeys(true)
	encoder.UseCompactInts(true)
	if err := encoder.Encode(table{"amdpal.version": []uint32{2, 1}, "amdpal.pipelines": []table{o.pipeline()}}); err != nil {
		return nil, err
	}
	head := encode([]uint32{uint32(len(noteOwner)), uint32(packed.Len()), metadataNote})
	return pad(append(pad(append(head, noteOwner...), 4), packed.Bytes()...), 4), nil
}

func (o *Object) pipeline() table {
	shaders, stages, functions := table{}, table{}, table{}
	for _, shader := range o.Shaders {
		var mapping []string
		for _, stage := range shader.Hardware {
			mapping = append(mapping, "."+string(stage))
		}
		shaders["."+shader.Stage.String()] = table{".api_shader_hash": halves(shader.Hash), ".hardware_mapping": mapping}
	}
	for _, stage := range o.Stages {
		stages["."+string(stage.Hardware)] = stage.addTo(table{".entry_point": stage.entryPoint(), ".wavefront_size": stage.WavefrontSize})
	}
	for _, function := range o.Functions {
		functions[function.Name] = function.addTo(table{
			".shader_subtype": cmp.Or(function.Subtype, "Unknown"), ".api_shader_hash": halves(function.Hash),
			".stack_frame_size_in_bytes": function.StackSize,
		})
	}
	pipeline := table{
		".api": "Vulkan", ".internal_pipeline_hash": halves(o.Hash), ".shaders": shaders, ".hardware_stages": stages,
		".spill_threshold": 0xffff, ".user_data_limit": 32, // the profiler wants them, whatever they hold
	}
	if len(functions) > 0 {
		pipeline[".shader_functions"] = functions
	}
	return pipeline
}

func (r *Resources) addTo(entry table) table {
	entry[".sgpr_count"], entry[".vgpr_count"], entry[".scratch_memory_size"] = r.SGPRs, r.VGPRs, r.Scratch
	if r.LDS != nil {
		entry[".lds_size"] = *r.LDS
	}
	return entry
}

func halves(hash [2]Hash) []uint64 { return []uint64{uint64(hash[0]), uint64(hash[1])} }

func pad(b []byte, alignment int) []byte { return append(b, make([]byte, -len(b)&(alignment-1))...) }

func encode(records any) []byte {
	b, _ := binary.Append(nil, le, records) // it fails only for types without a fixed size
	return b
}
