package bundle_test

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/bundle"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/gate/internal/store/memdisk"
)

// stored is never rewritten. Its bundle is an export of its evidence, and imported/ an import of that.
const stored = "../../testdata/stored/"

func storedBundle(tb testing.TB) []byte {
	data, err := os.ReadFile(stored + "bundle.zip")
	require.NoError(tb, err)
	return data
}

// unpack imports a bundle into a new store, which an error must leave empty.
func unpack(t *testing.T, data []byte) (store.Store, error) {
	disk := memdisk.New()
	s := disk.Process().Store()
	cargo, err := bundle.Read(bytes.NewReader(data), int64(len(data)))
	if err == nil {
		_, err = s.Import(t.Context(), cargo)
	}
	if err != nil {
		require.Empty(t, disk.Files)
	}
	return s, err
}

// states verifies a store and its files, and lists its attempts.
func states(t *testing.T, s store.Store) map[string]history.State {
	_, attempts, err := s.Export(t.Context())
	require.NoError(t, err)
	all := map[string]history.State{}
	for _, a := range attempts {
		all[a.Attempt] = a.State
	}
	return all
}

type entry struct {
	zip.FileHeader
	data string
}

func entries(t *testing.T, data []byte) (all []entry) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		require.NoError(t, err)
		all = append(all, named(file.Name, string(content)))
	}
	return all
}

func named(name, data string) entry { return entry{zip.FileHeader{Name: name}, data} }

// zipped keeps the size that an entry declares, if it has one.
func zipped(t *testing.T, all ...entry) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, e := range all {
		create := archive.CreateHeader
		if e.UncompressedSize64 > 0 {
			create, e.CompressedSize64 = archive.CreateRaw, uint64(len(e.data))
		}
		w, err := create(&e.FileHeader)
		require.NoError(t, err)
		_, err = io.WriteString(w, e.data)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return data.Bytes()
}

func TestStoredBundleKeepsImporting(t *testing.T) {
	want := states(t, store.Open(stored+"evidence"))
	require.Len(t, want, 11)
	s, err := unpack(t, storedBundle(t))
	require.NoError(t, err)
	assert.Equal(t, want, states(t, s))
	assert.Equal(t, want, states(t, store.Open(stored+"imported")))
}

func TestBundleSurvivesAnotherZipProgram(t *testing.T) {
	source := store.Open(stored + "evidence")
	cargo, _, err := source.Export(t.Context())
	require.NoError(t, err)
	var data bytes.Buffer
	require.NoError(t, bundle.Write(t.Context(), &data, cargo))
	all := entries(t, data.Bytes())
	for _, e := range all {
		assert.Regexp(t, `^(index\.json|\w{16}/\w{64}(\.json|/result\.json|/std(out|err)\.log))$`, e.Name, "no key, and no lock")
	}
	slices.Reverse(all)
	s, err := unpack(t, zipped(t, append(all, named(path.Dir(all[0].Name)+"/", ""))...))
	require.NoError(t, err)
	assert.Equal(t, states(t, source), states(t, s))
}

func TestMalformedBundleIsRefused(t *testing.T) {
	whole := entries(t, storedBundle(t))
	index, files := whole[0], whole[1:]
	withMode := func(mode fs.FileMode) entry { e := files[0]; e.SetMode(mode); return e }
	sized := func(e entry, size uint64) entry { e.UncompressedSize64 = size; return e }
	edited := func(from, to string) entry { return named(index.Name, strings.Replace(index.data, from, to, 1)) }
	for _, c := range []struct {
		cause string
		first []entry // in place of the index and the first file
	}{
		{"no index.json", []entry{files[0]}},
		{"newer Surety", []entry{edited("/v1", "/v2"), files[0]}},
		{"unknown object member", []entry{edited(`"head"`, `"tail":1,"head"`), files[0]}},
		{"after top-level value", []entry{named(index.Name, index.data+"{}"), files[0]}},
		{"twice", []entry{index, index, files[0]}},
		{"twice", []entry{index, files[0], files[0]}},
		{"is missing", []entry{index}},
		{"is missing", []entry{edited(`"chain":"`, `"chain":"../`), files[0]}},
		{"link or a special file", []entry{index, withMode(fs.ModeSymlink)}},
		{"link or a special file", []entry{index, withMode(fs.ModeNamedPipe)}},
		{"no chain accounts for", []entry{index, files[0], named("../outside", "")}},
		{"no chain accounts for", []entry{index, files[0], named("key.json", "")}},
		{"no chain accounts for", []entry{index, files[0], named("empty/", "")}},
		{"limit of 16 GiB", []entry{index, sized(files[0], 16<<30)}},
		{"limit of 16 GiB", []entry{index, sized(files[0], 1<<64-1)}},
		{"limit of 64 MiB", []entry{sized(index, 64<<20+1), files[0]}},
		{"not a valid zip", []entry{index, sized(files[0], 1)}},
	} {
		_, err := unpack(t, zipped(t, slices.Concat(c.first, files[1:])...))
		assert.ErrorContains(t, err, c.cause)
	}
	data := storedBundle(t)
	_, err := unpack(t, data[:len(data)-1])
	assert.Error(t, err, "cut short")
}

func TestOpenDoesNotWaitOnAPipe(t *testing.T) {
	pipe := t.TempDir() + "/pipe"
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	_, _, err := bundle.Open(pipe)
	assert.ErrorContains(t, err, "not a regular file")
}

// A bundle is refused and leaves nothing, or leaves a history that verifies.
func FuzzImport(f *testing.F) {
	f.Add(storedBundle(f))
	f.Add([]byte("PK\x05\x06" + strings.Repeat("\x00", 18)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := unpack(t, data); err == nil {
			states(t, s)
		}
	})
}
