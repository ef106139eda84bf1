package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/check"
)

// FuzzConfig demands a usage error that names the file, or a policy that a check takes and that survives being written out.
func FuzzConfig(f *testing.F) {
	for _, seed := range []string{
		`{}`,
		`{"ignore": ["topology.cycle"], "severity": {"topology.shared": "warning"}, "warnings_as_errors": true, "cap": 12.0}`,
		"\xef\xbb\xbf// ours\r\n{\"ignore\": [\"topology.cycle\",], /* no more */ \"cap\": null,}",
		"\xff\xfe{\x00\"\x00c\x00a\x00p\x00\"\x00:\x001\x00}\x00",
		`{"ignroe": ["topology.cylce"]}`,
		`{"ignore": [null, 1]}`,
		`{"severity": {"topology.cycle": "off", "topology.cycle": null}}`,
		`{"cap": 0}`,
		strings.Repeat("[", 65),
	} {
		f.Add([]byte(seed))
	}
	flags := addPolicyFlags(new(cobra.Command))
	flags.config = "config.json"
	f.Fuzz(func(t *testing.T, text []byte) {
		policy, err := flags.over(text)
		if err != nil {
			require.Equal(t, statusUsage, statusOf(err))
			require.ErrorContains(t, err, "config.json: ")
			return
		}
		require.NoError(t, (&check.Options{Policy: policy}).Validate())
		written, err := json.Marshal(map[string]any{"severity": policy.Severity, "warnings_as_errors": policy.WarningsAsErrors, "cap": policy.Cap})
		require.NoError(t, err)
		again, err := flags.over(written)
		require.NoError(t, err)
		require.Equal(t, policy, again)
	})
}
