package capture

import "strings"

type standIn string

func (s standIn) Name() string { return string(s) }

// Reading files needs only a layout's name, so one that the table lacks gets a stand-in.
func init() {
	for name := range strings.FieldsSeq("xe-rtas xe-grl xe-anv radv amd-rra lavapipe tinybvh tinybvh4 cwbvh aila-laine madmann91 pbrt three-mesh-bvh three-mesh-bvh-v0") {
		if builtIn(name) == nil {
			layouts = append(layouts, standIn(name))
		}
	}
}
