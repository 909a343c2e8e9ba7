package tree_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/tree"
)

// commitRaw commits a file's very bytes, past any filter.
func (f fixture) commitRaw(name, content string) {
	f.Write(name, content)
	f.Git("update-index", "--add", "--cacheinfo", "100644,"+f.Git("hash-object", "-w", "--no-filters", name)+","+name)
	f.Git("commit", "--quiet", "--message=Raw")
}

func TestLFSFilesAreHeldAgainstTheirPointers(t *testing.T) {
	t.Parallel()
	large := strings.Repeat("0123456789", 20_000)
	original := at(t, t.TempDir())
	original.Init()
	original.UseLFS("*.bin")
	original.Write("a.bin", large)
	original.Write("twin.bin", large)
	original.Write("empty.bin", "")
	original.Write("a.txt", "text")
	original.Commit()
	pointer := original.Git("cat-file", "blob", "HEAD:a.bin") + "\n"
	assert.Contains(t, pointer, "size 200000")
	original.Git("config", "--remove-section", "filter.lfs")
	a, b := list("a.bin"), list("b.bin")
	for name, c := range map[string]struct {
		edit func(fixture)
		want findings
	}{
		"fetched":                   {func(fixture) {}, findings{}},
		"another last byte":         {func(f fixture) { f.sneak("a.bin", large[:len(large)-1]+"x") }, findings{Mismatched: a}},
		"cut short":                 {func(f fixture) { f.Write("a.bin", large[:9]) }, findings{Mismatched: a}},
		"deleted":                   {func(f fixture) { f.Remove("a.bin") }, findings{Mismatched: a}},
		"executable":                {func(f fixture) { f.chmod("a.bin", 0o755) }, findings{Mismatched: a}},
		"no longer empty":           {func(f fixture) { f.Write("empty.bin", "x") }, findings{Mismatched: list("empty.bin")}},
		"not fetched":               {func(f fixture) { f.Write("a.bin", pointer) }, findings{Unfetched: a}},
		"a pointer to other bytes":  {func(f fixture) { f.Write("a.bin", strings.Replace(pointer, "200000", "200001", 1)) }, findings{Mismatched: a}},
		"a blob that is no pointer": {func(f fixture) { f.commitRaw("b.bin", "small"); f.commitRaw("c.bin", large) }, findings{}},
		"such a blob, edited":       {func(f fixture) { f.commitRaw("b.bin", "small"); f.Write("b.bin", "SMALL") }, findings{Mismatched: b}},
		"a pointer with a wrong size": {func(f fixture) {
			f.commitRaw("b.bin", strings.Replace(pointer, "200000", "7", 1))
			f.Write("b.bin", large)
		}, findings{Mismatched: b}},
		"an extension": {func(f fixture) {
			f.commitRaw("b.bin", strings.Replace(pointer, "oid", "ext-0-zip sha256:"+strings.Repeat("0", 64)+"\noid", 1))
			f.Write("b.bin", large)
		}, findings{Filtered: b, Mismatched: b}},
		"a pointer that is no LFS file": {func(f fixture) { f.commitRaw("sample", pointer) }, findings{}},
		"a private attribute over an edit": {func(f fixture) {
			f.Write(".git/info/attributes", "a.txt filter=lfs\n")
			f.Write("a.txt", "edit")
		}, findings{Mismatched: list("a.txt")}},
		"a private attribute that takes the filter off": {func(f fixture) {
			f.Write(".git/info/attributes", "*.bin -filter\n")
			f.Write("a.bin", pointer)
		}, findings{Unfetched: a}},
		"an ignored attribute that takes it off": {func(f fixture) {
			f.commitRaw("d/b.bin", pointer)
			f.Write(".git/info/exclude", "d/.gitattributes\n")
			f.Write("d/.gitattributes", "* !filter\n")
		}, findings{Unfetched: list("d/b.bin")}},
		"a tracked attribute that takes it off": {func(f fixture) {
			f.commitRaw("d/.gitattributes", "* !filter\n")
			f.commitRaw("d/b.bin", pointer)
		}, findings{}},
		"a pointer with converted line endings": {func(f fixture) {
			f.commitRaw(".gitattributes", "*.bin filter=lfs eol=crlf\n")
			f.Write("a.bin", strings.ReplaceAll(pointer, "\n", "\r\n"))
		}, findings{Unfetched: a}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := original.copied(t)
			c.edit(f)
			assert.Equal(t, c.want, findingsOf(f.deep()))
		})
	}

	t.Run("with a driver, which is not run", func(t *testing.T) {
		t.Parallel()
		f := original.copied(t)
		f.commitRaw("b.bin", "small")
		f.Write("b.bin", "SMALL")
		f.Write("a.bin", pointer)
		f.Git("config", "filter.lfs.process", "touch ../ran")
		assert.Equal(t, findings{Mismatched: b, Unfetched: a}, findingsOf(f.must(f.try(tree.Options{Deep: true, Untracked: true}))))
		assert.Contains(t, f.checkout().Filtered, "twin.bin", "only Deep knows pointers")
		assert.NoFileExists(t, f.Path("../ran"))
		_, _ = f.Try("hash-object", "twin.bin") // It fails, as the filter does not answer.
		assert.FileExists(t, f.Path("../ran"), "plain git runs the filter")
	})
}
