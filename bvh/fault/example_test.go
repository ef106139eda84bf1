package fault_test

import (
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

func ExampleParseCode() {
	code, err := fault.ParseCode("topology.cycle")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(code == fault.Cycle, code.Check(), code.Info().Severity)
	// Output: true topology error
}

func ExampleRecord_Message() {
	record := fault.NewRecord(fault.LeafOutOfRange, 0)
	record.Found, record.Count, record.Expected = 59, 1, 12
	fmt.Println(record.Message())
	// Output: the leaf has 1 entry from 59 on, but there are only 12
}
