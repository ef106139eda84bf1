// Command chart reads lines of "bvhcheck bench --format json", and writes them as an SVG chart.
package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/bvhcheck/bvhcheck/internal/bench"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "chart:", err)
		os.Exit(1)
	}
}

func run() error {
	var reports []*bench.Report
	for in := json.NewDecoder(os.Stdin); in.More(); {
		report := new(bench.Report)
		if err := in.Decode(report); err != nil {
			return fmt.Errorf("reading report %d: %w", len(reports)+1, err)
		}
		reports = append(reports, report)
	}
	svg, err := bench.Chart(reports)
	if err == nil {
		_, err = os.Stdout.Write(svg)
	}
	return err
}
