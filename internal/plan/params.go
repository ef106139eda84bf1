package plan

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// checkParams refuses a parameter that nothing would read as it was given. One that a
// structure's own layout lacks may still be the key by which another's instances name it.
func (p *Plan) checkParams(scene *bvh.Scene) error {
	var known map[string]bool
	for i := range scene.Structures {
		var own []string
		if layout := p.Layout(&p.Structures[i]); layout != nil {
			own = layout.Params
		}
		s := &scene.Structures[i]
		for name, value := range s.Params {
			if value < math.MinInt32 || value > math.MaxUint32 {
				return inStructure(s, fmt.Errorf("the parameter %q is %d, which does not fit 32 bits", name, value))
			}
			if slices.Contains(own, name) {
				continue
			}
			if known == nil {
				known = p.paramNames()
			}
			if !known[name] {
				return inStructure(s, textfile.Unknown("parameter", name, slices.Sorted(maps.Keys(known))))
			}
		}
	}
	return nil
}

func (p *Plan) paramNames() map[string]bool {
	names := map[string]bool{}
	for _, layout := range p.Layouts {
		for _, name := range layout.Params {
			names[name] = true
		}
	}
	return names
}
