package evidence_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/evidence"
	"github.com/surety/surety/gate/internal/gatetest"
	"github.com/surety/surety/gate/internal/manifest"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/fspath"
)

// folder is a copy of the stored evidence. run is the folder of its first check, which verifies.
type folder struct {
	t         *testing.T
	root, run string
	entry     manifest.Entry
}

func copied(t *testing.T) *folder {
	root := fspath.Real("", t.TempDir())
	require.NoError(t, os.CopyFS(root, os.DirFS(gatetest.Stored)))
	m, fault := manifest.Load(root + "/manifest.json")
	require.Nil(t, fault)
	f := &folder{t: t, root: root, run: filepath.Dir(filepath.Join(root, m.Entries[0].ResultFile)), entry: m.Entries[0]}
	f.expect(decide.Verified)
	return f
}

func (f *folder) expect(status decide.Status, codes ...reason.Code) {
	f.t.Helper()
	assert.Equal(f.t, decide.Judgement{Status: status, Reasons: codes}, decide.Verify(f.entry.Check, evidence.Gather(f.root, f.entry.ResultFile)))
}

func TestOnlyAPlainFileIsEvidence(t *testing.T) {
	// Each puts something at path, whose intact file has been moved aside.
	faults := map[reason.Code]func(aside, path string) error{
		"missing":     func(_, _ string) error { return nil },
		"symlink":     os.Symlink,
		"aliased":     os.Link,
		"directory":   func(_, path string) error { return os.Mkdir(path, 0o700) },
		"not-regular": func(_, path string) error { return unix.Mkfifo(path, 0o600) },
	}
	for name, role := range map[string]reason.Code{"result.json": "receipt-", "stdout.log": "stdout-log-", "stderr.log": "stderr-log-"} {
		for fault, put := range faults {
			t.Run(string(role+fault), func(t *testing.T) {
				f := copied(t)
				aside, path := f.root+"/aside", filepath.Join(f.run, name)
				require.NoError(t, os.Rename(path, aside))
				require.NoError(t, put(aside, path))
				if role+fault == "receipt-missing" {
					f.expect(decide.Pending, role+fault)
				} else {
					f.expect(decide.Rejected, role+fault)
				}
			})
		}
	}
}

func TestFoldersOnTheWay(t *testing.T) {
	f := copied(t)
	require.NoError(t, os.Rename(f.run, f.root+"/aside"))
	f.expect(decide.Pending, "receipt-missing")
	require.NoError(t, os.Symlink("aside", f.run))
	f.expect(decide.Rejected, "receipt-path-symlink")
	require.NoError(t, os.Symlink(".", f.root+"/here"))
	f.entry.ResultFile = "here/aside/result.json"
	f.expect(decide.Rejected, "receipt-path-symlink")
	f.entry.ResultFile = "manifest.json/result.json"
	f.expect(decide.Rejected, "receipt-path-not-directory")
}

func TestAlteredLogs(t *testing.T) {
	f := copied(t)
	require.NoError(t, os.WriteFile(f.run+"/stdout.log", []byte("OUT\n"), 0o600))
	f.expect(decide.Rejected, "stdout-log-altered")
	require.NoError(t, os.Truncate(f.run+"/stderr.log", 0))
	f.expect(decide.Rejected, "stdout-log-altered", "stderr-log-altered")
	require.NoError(t, os.Remove(f.run+"/stderr.log"))
	require.NoError(t, os.Link(f.run+"/stdout.log", f.run+"/stderr.log"))
	f.expect(decide.Rejected, "stdout-log-aliased", "stderr-log-aliased", "logs-aliased")
}

func TestReceiptLimit(t *testing.T) {
	f := copied(t)
	data := gatetest.Read(t, f.entry.ResultFile)
	data = append(data, bytes.Repeat([]byte(" "), 4<<20-len(data))...)
	require.NoError(t, os.WriteFile(f.run+"/result.json", data, 0o600))
	f.expect(decide.Verified)
	require.NoError(t, os.WriteFile(f.run+"/result.json", append(data, ' '), 0o600))
	f.expect(decide.Rejected, "receipt-too-large")
}

// A path that is too long is unreadable even for root, whom permissions do not stop.
func TestUnreadable(t *testing.T) {
	f := copied(t)
	deep := f.root
	for unix.PathMax-len(deep) > 200 {
		deep += "/" + strings.Repeat("d", 100)
	}
	require.NoError(t, os.MkdirAll(deep, 0o700))
	deep += "/" + strings.Repeat("d", unix.PathMax-len(deep)-len("//r\x00"))
	require.NoError(t, os.Rename(f.run+"/"+receipt.File, f.run+"/r"))
	require.NoError(t, os.Rename(f.run, deep))

	f.entry.ResultFile = strings.TrimPrefix(deep, f.root+"/") + "/r"
	f.expect(decide.Rejected, "stdout-log-unreadable", "stderr-log-unreadable")
	f.entry.ResultFile += "esult.json"
	f.expect(decide.Rejected, "receipt-unreadable")
}
