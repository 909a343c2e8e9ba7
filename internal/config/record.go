package config

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/google/renameio/v2"

	"github.com/surety/surety/internal/textfile"
)

// RecordDigest gives a rule a new digest in the file that declares it. No other byte changes, so
// comments, layout, line ends and encoding stay as they are.
func (c *Config) RecordDigest(rule Rule, digest string) error {
	path, err := filepath.EvalSymlinks(filepath.Join(c.Root, rule.Pos.File))
	if err != nil {
		return err
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	decode := func(raw []byte) (document, error) {
		text, err := textfile.Decode(raw, textfile.Config)
		if err != nil {
			return document{}, err
		}
		return decodeDocument(rule.Pos.File, string(text))
	}
	want, err := decode(raw)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(want.Rules, func(r Rule) bool { return r.ID == rule.ID && r.Digest.Text == rule.Digest.Text })
	if i < 0 {
		return rule.Pos.errorf("rule %q: edited during the review; review it again", rule.ID)
	}
	want.Rules[i].Digest.Text = digest

	// The old digest may stand in comments and other values too. The right place is the one
	// whose replacement changes this value, and nothing else, in what the file means.
	old, newline := textfile.EncodeLike(raw, rule.Digest.Text), textfile.EncodeLike(raw, "\n")
	from := 0
	for range want.Rules[i].Digest.Pos.Line - 1 {
		from += bytes.Index(raw[from:], newline) + 1
	}
	for {
		n := bytes.Index(raw[from:], old)
		if n < 0 {
			return rule.Digest.Pos.errorf("rule %q: its digest is shared or escaped, so write it yourself: digest: %s", rule.ID, digest)
		}
		from += n
		edited := slices.Concat(raw[:from], textfile.EncodeLike(raw, digest), raw[from+len(old):])
		if got, err := decode(edited); err == nil && reflect.DeepEqual(got, want) {
			if err := renameio.WriteFile(path, edited, 0o644, renameio.WithTempDir(filepath.Dir(path))); err != nil {
				return fmt.Errorf("recording the digest: %w", err)
			}
			return nil
		}
		from++
	}
}
