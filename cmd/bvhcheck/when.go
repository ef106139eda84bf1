package main

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

// stamp is the flag --when: a number, or the name of a usual one.
type stamp uint32

var stampNames = map[string]stamp{
	"after-build": fault.AfterBuild, "before-update": fault.BeforeUpdate, "after-update": fault.AfterUpdate, "after-copy": fault.AfterCopy,
}

func (s *stamp) String() string { return fmt.Sprint(uint32(*s)) }

func (s *stamp) Type() string { return "N" }

func (s *stamp) Set(word string) error {
	if named, ok := stampNames[word]; ok {
		*s = named
		return nil
	}
	base := 10 // a frame number such as 010 is not octal
	if digits, ok := strings.CutPrefix(strings.ToLower(word), "0x"); ok {
		word, base = digits, 16
	}
	number, err := strconv.ParseUint(word, base, 32)
	if err != nil {
		return fmt.Errorf("it must be a number below 2^32, or one of %s", strings.Join(slices.Sorted(maps.Keys(stampNames)), ", "))
	}
	*s = stamp(number)
	return nil
}
