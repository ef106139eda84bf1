package codeobject

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
)

// ErrNoMetadata tells that a sound ELF file has no metadata that [Parse] knows.
var ErrNoMetadata = errors.New("the code object has no PAL or HSA metadata in msgpack form")

const (
	headerSize   = 64
	sectionSize  = 64
	symbolSize   = 24
	noteHeadSize = 12

	palABI       = 65
	metadataNote = 32 // NT_AMDGPU_METADATA
	noteOwner    = "AMDGPU\x00"
)

var le = binary.LittleEndian

// Parse reads a code object's metadata. It is safe on damaged files.
// API stages that it does not know are left out.
func Parse(file []byte) (*Object, error) {
	// debug/elf's reader is not meant for damaged files, so only its records are used.
	var header elf.Header64
	if !bytes.HasPrefix(file, []byte(elf.ELFMAG)) {
		return nil, errors.New("not an ELF file")
	}
	if _, err := binary.Decode(file, le, &header); err != nil {
		return nil, fmt.Errorf("the ELF file is truncated: it has %d bytes, and the header takes %d", len(file), headerSize)
	}
	if elf.Class(header.Ident[elf.EI_CLASS]) != elf.ELFCLASS64 || elf.Data(header.Ident[elf.EI_DATA]) != elf.ELFDATA2LSB ||
		elf.Machine(header.Machine) != elf.EM_AMDGPU {
		return nil, fmt.Errorf("not a code object: the ELF file is for %v, and not for a 64-bit AMD GPU", elf.Machine(header.Machine))
	}
	note, err := findMetadata(file, &header)
	if err != nil {
		return nil, err
	}
	object := &Object{Target: targetOf(uint8(header.Flags)), Stages: []Stage{}}
	if err := object.readMetadata(note); err != nil {
		return nil, err
	}
	return object, nil
}

func findMetadata(file []byte, header *elf.Header64) ([]byte, error) {
	if header.Shnum > 0 && header.Shentsize != sectionSize {
		return nil, fmt.Errorf("the ELF file is damaged: its section headers have %d bytes, not %d", header.Shentsize, sectionSize)
	}
	table, err := span(file, header.Shoff, uint64(header.Shnum)*sectionSize, "the section table")
	if err != nil {
		return nil, err
	}
	sections := make([]elf.Section64, header.Shnum)
	if _, err := binary.Decode(table, le, sections); err != nil {
		return nil, err
	}
	searched := 0
	for i, section := range sections {
		if elf.SectionType(section.Type) != elf.SHT_NOTE {
			continue
		}
		notes, err := span(file, section.Off, section.Size, fmt.Sprint("section ", i))
		if err != nil {
			return nil, err
		}
		if searched += len(notes); searched > len(file) {
			return nil, errors.New("the ELF file is damaged: its note sections overlap")
		}
		if note, err := searchNotes(notes); note != nil || err != nil {
			return note, err
		}
	}
	return nil, ErrNoMetadata
}

// searchNotes aligns from the start of the section, which Mesa does not align in the file.
func searchNotes(notes []byte) ([]byte, error) {
	for len(notes) >= noteHeadSize {
		nameSize, size := uint64(le.Uint32(notes)), uint64(le.Uint32(notes[4:]))
		start := noteHeadSize + (nameSize+3)&^3
		if start+size > uint64(len(notes)) {
			return nil, fmt.Errorf("the ELF file is damaged: a note of %d bytes runs past the end of its section", start+size)
		}
		if le.Uint32(notes[8:]) == metadataNote && string(notes[noteHeadSize:][:nameSize]) == noteOwner {
			return notes[start:][:size], nil
		}
		notes = notes[min(start+(size+3)&^3, uint64(len(notes))):]
	}
	return nil, nil
}

func span(file []byte, offset, size uint64, what string) ([]byte, error) {
	if end := uint64(len(file)); offset > end || size > end-offset {
		return nil, fmt.Errorf("the ELF file is truncated or damaged: %s has %d bytes at offset %d, and the file has %d", what, size, offset, end)
	}
	return file[offset:][:size], nil
}
