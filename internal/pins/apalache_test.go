package pins_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/pins"
)

const jarText = "a jar"

// mirror is a release of two small archives, on a loopback server and in files, with an empty cache.
type mirror struct {
	pins.Release
	folder   string
	requests atomic.Int32
}

func pack(t *testing.T, name, content string) []byte {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	w := tar.NewWriter(zipped)
	require.NoError(t, w.AddFS(fstest.MapFS{name: {Data: []byte(content), Mode: 0o755}}))
	require.NoError(t, w.Close())
	require.NoError(t, zipped.Close())
	return packed.Bytes()
}

func contentOf(data []byte) pins.Content {
	return pins.Content{SHA256: digest.Bytes(data), Size: int64(len(data))}
}

func newMirror(t *testing.T) *mirror {
	t.Setenv(cache.EnvDir, t.TempDir())
	m := &mirror{folder: t.TempDir()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.requests.Add(1)
		// Some servers label a .tgz so, and a client that obeys hashes other bytes.
		w.Header().Set("Content-Encoding", "gzip")
		http.FileServer(http.Dir(m.folder)).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	jar := contentOf([]byte(jarText))
	m.Checker = pins.Archive{
		Name: "apalache", Version: "1", URL: server.URL + "/apalache", Program: "a/lib/a.jar", ProgramContent: &jar,
		Content: pins.Content{SHA256: m.publish(t, "apalache", pack(t, "a/lib/a.jar", jarText)).SHA256},
	}
	m.JDKs = map[string]pins.Archive{pins.Platform: {
		Name: "jdk", Version: "2", URL: server.URL + "/jdk", Program: "*/bin/java",
		Content: m.publish(t, "jdk", pack(t, "jdk-2/bin/java", "java")),
	}}
	return m
}

func (m *mirror) file(name string) string { return filepath.Join(m.folder, name) }

func (m *mirror) publish(t *testing.T, name string, data []byte) pins.Content {
	require.NoError(t, os.WriteFile(m.file(name), data, 0o600))
	return contentOf(data)
}

func (m *mirror) download(t *testing.T) error { return m.Download(t.Context(), func(pins.Archive) {}) }

func (m *mirror) requireUsable(t *testing.T) (java, jar string) {
	java, jar, err := m.Paths()
	require.NoError(t, err)
	for path, want := range map[string]string{java: "java", jar: jarText} {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, string(content))
	}
	return java, jar
}

func leftovers(t *testing.T) []string {
	partial, err := filepath.Glob(filepath.Join(os.Getenv(cache.EnvDir), "tools", "*partial*"))
	require.NoError(t, err)
	return partial
}

// Each installer opens the lock file for itself, so goroutines contend as processes do.
func TestOfManyInstallersOneDownloads(t *testing.T) {
	m := newMirror(t)
	_, _, err := m.Paths()
	require.EqualError(t, err, "apalache 1 is missing: run `surety tools install apalache`")
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			assert.NoError(t, m.download(t))
			_, _, err := m.Paths()
			assert.NoError(t, err)
		})
	}
	all.Wait()
	m.requireUsable(t)
	assert.EqualValues(t, 2, m.requests.Load())
	assert.Empty(t, leftovers(t))
}

func TestOnlyThePinnedBytesAreAdmitted(t *testing.T) {
	editJDK := func(edit func([]byte) []byte) func(*testing.T, *mirror) {
		return func(t *testing.T, m *mirror) { m.publish(t, "jdk", edit(pack(t, "jdk-2/bin/java", "java"))) }
	}
	repin := func(name, content string) func(*testing.T, *mirror) {
		return func(t *testing.T, m *mirror) { m.Checker.Content = m.publish(t, "apalache", pack(t, name, content)) }
	}
	for want, spoil := range map[string]func(*testing.T, *mirror){
		"apalache 1 .*: its SHA-256 is": func(t *testing.T, m *mirror) { m.publish(t, "apalache", pack(t, "a/lib/a.jar", "other")) },
		"jdk 2 .*: its SHA-256 is":      editJDK(func(b []byte) []byte { b[4] ^= 1; return b }), // gzip's timestamp
		"jdk 2 .*: it has 20 bytes":     editJDK(func(b []byte) []byte { return b[:20] }),
		"jdk 2 .*: it goes past":        editJDK(func(b []byte) []byte { return slices.Concat(b, make([]byte, 1<<20)) }),
		"jdk 2 .*: .* 404 Not Found":    func(t *testing.T, m *mirror) { require.NoError(t, os.Remove(m.file("jdk"))) },
		"a.jar: its SHA-256 is":         repin("a/lib/a.jar", "A JAR"),
		"a.jar: it has 1 bytes":         repin("a/lib/a.jar", "a"),
		"one file a/lib/a.jar":          repin("a/lib/b.jar", jarText),
	} {
		t.Run(want, func(t *testing.T) {
			m := newMirror(t)
			spoil(t, m)
			err := m.download(t)
			require.Error(t, err)
			assert.Regexp(t, want, err.Error())
			_, _, err = m.Paths()
			assert.ErrorContains(t, err, "is missing")
			assert.Empty(t, leftovers(t))
		})
	}
}

func TestFilesAreToldApartAndNothingIsDownloaded(t *testing.T) {
	m := newMirror(t)
	m.publish(t, "other", pack(t, "jdk-2/bin/java", "other"))
	for want, files := range map[string][]string{
		"jdk 2 is missing, and --from downloads nothing": {m.file("apalache")},
		"other is not a pinned archive":                  {m.file("apalache"), m.file("jdk"), m.file("other")},
		"no such file":                                   {m.file("none")},
		"not a regular file":                             {m.folder},
	} {
		require.ErrorContains(t, m.InstallFrom(t.Context(), files), want)
		assert.NoDirExists(t, filepath.Join(os.Getenv(cache.EnvDir), "tools"))
	}
	require.NoError(t, m.InstallFrom(t.Context(), []string{m.file("jdk"), m.file("apalache")}))
	java, _ := m.requireUsable(t)

	require.NoError(t, os.Remove(java))
	require.ErrorContains(t, m.InstallFrom(t.Context(), []string{m.file("apalache")}), "jdk 2 is damaged")
	require.NoError(t, m.InstallFrom(t.Context(), []string{m.file("jdk")}))
	m.requireUsable(t)
	assert.Zero(t, m.requests.Load())
}

func TestAChangedJarIsNotRunAndIsInstalledAgain(t *testing.T) {
	m := newMirror(t)
	require.NoError(t, m.download(t))
	_, jar := m.requireUsable(t)
	require.NoError(t, os.WriteFile(jar, []byte("A JAR"), 0o600))
	_, _, err := m.Paths()
	require.ErrorContains(t, err, "apalache 1 is damaged")
	require.NoError(t, m.download(t))
	m.requireUsable(t)
	assert.EqualValues(t, 3, m.requests.Load())
}

func TestAPlatformWithoutAPinnedJDKIsToldSo(t *testing.T) {
	m := newMirror(t)
	m.JDKs = map[string]pins.Archive{"plan9/arm": m.JDKs[pins.Platform]}
	_, _, unusable := m.Paths()
	for _, err := range []error{unusable, m.download(t), m.InstallFrom(t.Context(), []string{m.file("jdk")})} {
		assert.EqualError(t, err, "no JDK is pinned for "+pins.Platform+": Apalache runs only on plan9/arm")
	}
	assert.Zero(t, m.requests.Load())
}

func TestThePinsAreWellFormedAndDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/models.md")
	require.NoError(t, err)
	checker, jdk := pins.Apalache.Checker, pins.Apalache.JDKs["linux/amd64"]
	for _, content := range []pins.Content{checker.Content, *checker.ProgramContent, jdk.Content} {
		assert.Regexp(t, "^[0-9a-f]{64}$", content.SHA256)
		assert.Contains(t, string(page), content.SHA256)
	}
	for _, archive := range []pins.Archive{checker, jdk} {
		assert.Regexp(t, "^https://", archive.URL)
		assert.Contains(t, string(page), archive.URL)
	}
}
