package capture

import (
	"bytes"
	"fmt"
	"regexp"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// vkCmdCopyAccelerationStructureToMemoryKHR writes a header that all drivers
// share, an address for each instance, and then the driver's own bytes.
const serializedHeaderSize = 56

type serialized struct {
	driver, compatibility []byte // UUIDs
	total                 uint64 // the size with this header
	size                  uint64 // the size of the structure
	instances             uint64
}

// lavapipe pads its release, or its commit, with the letter a, for both UUIDs.
var lavapipeUUID = regexp.MustCompile(`^[ -~]{15}a$`)

func parseSerialized(data []byte) serialized {
	return serialized{data[:16], data[16:32], le.Uint64(data[32:]), le.Uint64(data[40:]), le.Uint64(data[48:])}
}

// structure returns the driver's bytes. The file may be longer than they need.
func (h serialized) structure(data []byte) ([]byte, error) {
	rest := data[serializedHeaderSize:]
	if h.instances > uint64(len(rest))/8 || h.size > uint64(len(rest))-8*h.instances {
		return nil, fmt.Errorf("the serialized structure is truncated or damaged: %d instance addresses and %d bytes of tree do not fit a file of %d bytes",
			h.instances, h.size, len(data))
	}
	if need := serializedHeaderSize + 8*h.instances + h.size; h.total < need {
		return nil, fmt.Errorf("the serialized structure is damaged: its header gives a total of %d bytes, but its parts take %d", h.total, need)
	}
	return rest[8*h.instances:][:h.size], nil
}

// layout returns the name of the driver's layout, or "".
func (h serialized) layout(data []byte) string {
	switch {
	case bytes.HasPrefix(h.compatibility, []byte("ANV_RT_BVH_")):
		return "xe-anv"
	case bytes.HasPrefix(h.compatibility, []byte("GEN12_RTAS_")):
		return "xe-grl"
	case bytes.Equal(h.driver, h.compatibility) && lavapipeUUID.Match(h.driver) && leadingText(data) == nil:
		return "lavapipe"
	}
	// RADV's UUIDs hold no name, but its own header repeats the three numbers.
	nodes, err := h.structure(data)
	if err == nil && len(nodes) >= 96 && le.Uint64(nodes[32:]) == h.size && le.Uint64(nodes[40:]) == h.total && le.Uint64(nodes[88:]) == h.instances {
		return "radv"
	}
	return ""
}

func isSerialized(from *source) bool {
	if len(from.data) < serializedHeaderSize {
		return false
	}
	h := parseSerialized(from.data)
	if h.layout(from.data) != "" {
		return true
	}
	// Without a known driver, only a total that is exact is sign enough.
	if h.total != uint64(len(from.data)) || h.size == 0 || h.instances > (h.total-serializedHeaderSize)/8 {
		return false
	}
	// Some drivers serialize to fewer bytes than they deserialize to. None of the
	// layouts does, so with one named, such a file is a bare buffer.
	_, err := h.structure(from.data)
	return err == nil || from.layout == nil
}

func readSerialized(from *source) (*bvh.Scene, error) {
	h := parseSerialized(from.data)
	layout := h.layout(from.data)
	if layout == "" && from.layout == nil {
		return nil, unknownKind(fmt.Sprintf("the serialized Vulkan structure is from an unknown driver (compatibility UUID %x)", h.compatibility))
	}
	nodes, err := h.structure(from.data)
	if err != nil {
		return nil, err
	}
	// The address stays unknown. ANV stores one, but a compacted copy keeps its
	// original's, which may belong to one of its own targets by now.
	return from.alone(layout, bvh.Structure{Nodes: bvh.BufferOf(nodes)})
}
